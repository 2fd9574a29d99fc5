#pragma once

#include "widgets/runs/job_views.h"

namespace lathe {

JobViews classifierViews();

} // namespace lathe

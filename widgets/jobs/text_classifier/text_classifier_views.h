#pragma once

#include "widgets/runs/job_views.h"

namespace lathe {

JobViews textClassifierViews();

} // namespace lathe

#pragma once

#include "widgets/runs/job_views.h"

namespace lathe {

JobViews predictViews();

} // namespace lathe

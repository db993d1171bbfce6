#pragma once

#include "app/editor/experiment_study.hpp"

namespace wayfare::ui {

/// An experiment's verdict, its chart of arrivals, and its tables. A click on a choke looks at it.
void experiment_report(Editor& editor, const ExperimentStudy::Findings& findings);

}  // namespace wayfare::ui

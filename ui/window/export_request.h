#pragma once

#include <filesystem>
#include <string>

#include "engine/batch/summary.h"
#include "ui/export/figure.h"

namespace fieldscope::ui {

class CasePage;

/// What a script wants saved of a page. Each check throws an InputError as soon as it is clear that this will fail.
struct ExportRequest {
  std::filesystem::path file;
  FigureOptions look;
  std::string plot;      ///< the title of the tab to save in place of the view; may be empty
  bool dataset = false;  ///< the shown values are saved in place of the view

  /// Before anything is opened.
  void check() const;
  /// Once the case is open, before any run.
  void checkSavedView(CasePage& page) const;
  /// Once a run has its first frame.
  void checkRun(CasePage& page) const;
  /// For a page that has come to rest. Null while a plot is still gathering its values.
  FileWriter writer(CasePage& page) const;
  /// Of the plot of one of a batch's key figures.
  FileWriter writer(const BatchSummary& summary) const;
};

}  // namespace fieldscope::ui

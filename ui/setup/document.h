#pragma once

#include <QObject>
#include <filesystem>
#include <functional>
#include <vector>

#include "engine/case/case.h"
#include "ui/common/background.h"

namespace fieldscope::ui {

/// A case that is being edited. Every change goes through `edit`.
class Document : public QObject {
  Q_OBJECT

 public:
  /// `hasFile` says whether the case was read from its file, which saving may therefore replace.
  Document(Case content, bool hasFile);

  const Case& content() const { return content_; }
  /// The faults that show without reading any data.
  const std::vector<Problem>& problems() const { return problems_; }
  bool hasFile() const { return hasFile_; }
  bool modified() const { return content_.values() != savedValues_; }

  void edit(const std::function<void(Case&)>& change);
  /// Writes the case in the background. From then on `file` is its file.
  void saveAs(const std::filesystem::path& file, const Continuation& then = {});

 signals:
  void edited();
  /// The file's name or the paths in the case may have changed.
  void saved();
  void failed(const fieldscope::ui::Failure& failure);

 private:
  Case content_;
  Value savedValues_;
  std::vector<Problem> problems_;
  bool hasFile_;
};

}  // namespace fieldscope::ui

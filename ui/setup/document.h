#pragma once

#include <QObject>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/case/case.h"
#include "ui/common/background.h"
#include "ui/setup/handles.h"
#include "ui/setup/sketch.h"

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
  bool modified() const { return savedValues_ != content_.values(); }
  /// When its file had last been written as it was read or saved, in ms since 1970.
  qint64 fileTime() const { return fileTime_; }
  /// Whether another program has written its file since then.
  bool fileChanged() const;
  /// For a recovered case, which differs from the start from its file of that time.
  void markRecovered(qint64 fileTime);

  /// The drawing in progress, which any edit cancels.
  Sketch& sketch() { return sketch_; }
  Handles& handles() { return handles_; }

  /// Edits in a row that name the same `typedInto` are undone together.
  void edit(const std::function<void(Case&)>& change, const std::string& typedInto = {});
  bool canUndo() const { return !past_.empty(); }
  bool canRedo() const { return !future_.empty(); }
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }
  /// Writes the case in the background. From then on `file` is its file.
  void saveAs(const std::filesystem::path& file, const Continuation& then = {});

 signals:
  void edited();
  /// The file's name or the paths in the case may have changed.
  void saved();
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void travel(std::vector<Case>& from, std::vector<Case>& to);
  void announceEdit();

  Case content_;
  std::optional<Value> savedValues_;
  std::vector<Problem> problems_;
  bool hasFile_;
  qint64 fileTime_;
  std::vector<Case> past_;
  std::vector<Case> future_;
  std::string typedInto_;
  Sketch sketch_{*this};
  Handles handles_{*this};
};

}  // namespace fieldscope::ui

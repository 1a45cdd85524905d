#pragma once

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>
#include <filesystem>
#include <memory>
#include <vector>

#include "ui/common/background.h"
#include "ui/window/opening.h"

namespace fieldscope::ui {

class Document;

/// Keeps a copy of a document's unsaved edits among the application's data, never in the case's own file.
class Autosave : public QObject {
  Q_OBJECT

 public:
  /// `recovered` is the folder that the document came from, or empty.
  Autosave(Document& document, const std::filesystem::path& recovered);
  /// Leaves the copy for the next start, unless it was discarded.
  ~Autosave() override;

  /// For edits that the user has let go.
  void discard();

 signals:
  void failed(const fieldscope::ui::Failure& failure);

 private:
  bool claim(const std::filesystem::path& folder);
  void update();
  void remove();

  const Document& document_;
  std::filesystem::path folder_;
  std::unique_ptr<QLockFile> lock_;  ///< tells other windows that the copy is not left over; null before the first
  QTimer due_;
  QThreadPool writer_;  ///< of one thread, which keeps writes and removals in order
};

/// Edits that a Fieldscope which is no longer running has left.
struct UnsavedCase {
  std::filesystem::path folder;  ///< of the copy
  std::filesystem::path file;    ///< of the case
  bool hasFile = false;
  QDateTime time;
};

/// The newest first.
std::vector<UnsavedCase> unsavedCases();
Opened openUnsaved(const UnsavedCase& unsaved, Device device);
void discardUnsaved(const UnsavedCase& unsaved);

}  // namespace fieldscope::ui

#pragma once

#include <QMainWindow>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/compute/device.h"
#include "ui/common/background.h"

class QLabel;
class QStackedWidget;
class QToolButton;

namespace fieldscope::ui {

class Banner;
class BatchWindow;
class CasePage;
class CaseTabs;
class Manual;
struct Opened;

/// Holds the start page and the pages of the open cases, and leads from one to another.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// `device` is a request as `select_device` takes it.
  explicit MainWindow(std::string device = "auto");
  ~MainWindow() override;

  /// Opens a case, data or a result in the background, and then shows it in a tab of its own. It opens a batch too.
  void open(const std::filesystem::path& path);
  /// The same, but several data files make one case.
  void openAll(const std::vector<std::filesystem::path>& paths);
  /// For a script, whose files are not the user's recent ones.
  void keepOutOfRecent() { addsToRecent_ = false; }
  /// Shows a batch in a window of its own, and perhaps runs the jobs that it has left.
  void openBatch(const std::filesystem::path& folder, bool run);
  /// The current one. Null while the start page shows.
  CasePage* page() const;

 signals:
  void caseOpened();
  void failed(const fieldscope::ui::Failure& failure);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* makeStartPage();
  void addCommands();
  void fillStatusBar();
  void bringUp(const std::filesystem::path& path);
  void chooseAndOpen();
  void chooseAndOpenFolder();
  void load(const QString& name, const std::function<Opened(Device)>& read, bool run = false);
  /// The page that already edits the same file, or null.
  CasePage* pageOf(const Opened& opened) const;
  void addCase(const Opened& opened);
  std::vector<BatchWindow*> batchWindows() const;
  /// Asks first, if something would be lost.
  void closeCase(CasePage* closing, const Continuation& then = {});
  void showManual();
  void showCurrent();
  void showTitle();
  void showStatus();

  std::string device_;
  CaseTabs* tabs_;
  QStackedWidget* pages_;
  Banner* banner_;
  QLabel* transfer_;
  QToolButton* cpuOnly_;
  QString whyNoCuda_;
  Manual* manual_ = nullptr;
  bool addsToRecent_ = true;
};

}  // namespace fieldscope::ui

#pragma once

#include <QMainWindow>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/compute/device.h"
#include "ui/common/background.h"

class QLabel;
class QStackedWidget;

namespace fieldscope::ui {

class Banner;
class CasePage;
struct Opened;

/// Shows the start page or the page of an open case, and leads from one to the other.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// `device` is a request as `select_device` takes it.
  explicit MainWindow(std::string device = "auto");
  ~MainWindow() override;

  /// Opens a case, a data file or a result in the background. What is open stays so if that fails.
  void open(const std::filesystem::path& path);
  /// The same, but several data files make one case.
  void openAll(const std::vector<std::filesystem::path>& paths);
  /// Null while the start page shows.
  CasePage* page() const { return page_; }

 signals:
  void caseOpened();
  void failed(const fieldscope::ui::Failure& failure);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* makeStartPage();
  void chooseAndOpen();
  void load(const QString& name, const std::function<Opened(Device)>& read, bool run = false);
  void showCase(const Opened& opened);
  void closeCase();
  void leaveCase(const Continuation& then);
  void showTitle();
  void showTransfer();

  std::string device_;
  QStackedWidget* pages_;
  Banner* banner_;
  QLabel* transfer_;
  CasePage* page_ = nullptr;
  std::unique_ptr<QObject> loading_;  ///< owns the latest request, so that a later one cancels it
};

}  // namespace fieldscope::ui

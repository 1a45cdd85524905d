#pragma once

#include <QImage>
#include <QObject>

#include "ui/window/session.h"

class QAction;
class QToolBar;

namespace fieldscope::ui {

class Viewport;

/// The commands that write what a page shows into files.
class ExportCommands : public QObject {
  Q_OBJECT

 public:
  ExportCommands(Session& session, Viewport& viewport, QWidget* page);

  void addTo(QToolBar& bar);
  /// Asks for a file, and suggests the case's name with another `ending`.
  void exportPicture(const QString& title, const std::string& ending, const std::function<QImage()>& grab);

 signals:
  void announced(const QString& message);
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void exportView();
  void exportProduct();
  void showState();

  Session& session_;
  Viewport* viewport_;
  QWidget* page_;
  QAction* export_ = nullptr;
  QAction* product_ = nullptr;
};

}  // namespace fieldscope::ui

#pragma once

#include <QObject>

#include "ui/export/video.h"
#include "ui/window/session.h"

class QAction;
class QToolBar;

namespace fieldscope::ui {

class Chart;
class FigureDialog;
class OutputTabs;
class Viewport;

/// The commands that write what a page shows into files.
class ExportCommands : public QObject {
  Q_OBJECT

 public:
  ExportCommands(Session& session, Viewport& viewport, QWidget* page);

  void addTo(QToolBar& bar);
  /// Exports the charts in the tabs when their buttons ask for it.
  void serve(const OutputTabs& tabs) const;
  void exportView(Viewport& viewport);
  void exportDataset(Viewport& viewport);
  /// Whether a video is being made, which would end with the page.
  bool recording() const;

 signals:
  void announced(const QString& message);
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void exportProduct();
  void exportVideo();
  void recordVideo(const VideoMaker& make, const std::filesystem::path& file);
  void exportChart(const QString& title, const Chart& chart);
  void exportTable(const QString& title, const Chart& chart);
  /// Shows the dialog, and then asks for a file. `options` are those to begin with, and take the user's choices.
  FigureDialog& offerFigure(const QString& title, const QString& name, const FigureMaker& make, FigureOptions& options);
  /// Asks for a file, and writes it in the background.
  void offerFile(const QString& title, const QString& name, const std::vector<std::string>& extensions,
                 const FileWriter& write);
  /// The case's own, with `name` and another extension, which is given without its dot.
  std::filesystem::path suggestedFile(const QString& name, const std::string& extension) const;
  void showState();

  Session& session_;
  Viewport* viewport_;
  QWidget* page_;
  FigureOptions viewOptions_{{2400, 1600}, &printTheme};
  FigureOptions chartOptions_{{2400, 1200}, &printTheme};
  FigureOptions videoOptions_{{1280, 720}};
  QAction* export_ = nullptr;
  QAction* dataset_ = nullptr;
  QAction* video_ = nullptr;
  QAction* product_ = nullptr;
};

}  // namespace fieldscope::ui

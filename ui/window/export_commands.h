#pragma once

#include "ui/export/file_offers.h"
#include "ui/export/video.h"
#include "ui/window/session.h"

class QAction;
class QToolBar;

namespace fieldscope::ui {

class OutputTabs;
class Viewport;

/// The commands that write what a page shows into files.
class ExportCommands : public FileOffers {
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

 private:
  void exportProduct();
  void exportVideo();
  void recordVideo(const VideoMaker& make, const std::filesystem::path& file);
  void showState();

  Session& session_;
  Viewport* viewport_;
  QWidget* page_;
  FigureOptions viewOptions_{{2400, 1600}, &printTheme};
  FigureOptions videoOptions_{{1280, 720}};
  QAction* export_ = nullptr;
  QAction* dataset_ = nullptr;
  QAction* video_ = nullptr;
  QAction* product_ = nullptr;
};

}  // namespace fieldscope::ui

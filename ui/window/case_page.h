#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/window/autosave.h"
#include "ui/window/session.h"

class QToolBar;

namespace fieldscope::ui {

class CaseForm;
class ExportCommands;
class OutputTabs;
class ProblemList;
class ProgressPanel;
class ViewArea;
class Viewport;

/// All widgets of one open case, around its session.
class CasePage : public QWidget {
  Q_OBJECT

 public:
  explicit CasePage(const Opened& opened);
  ~CasePage() override;

  Session& session() { return session_; }
  Viewport& viewport() { return *viewport_; }
  /// The case's own, or else the name of its file.
  QString title();

  /// Asks about a run in progress and about unsaved edits, and calls `leave` if the user lets them go.
  void confirmLeaving(const Continuation& leave);
  /// Lets them go.
  void abandon();

 signals:
  void openRequested();
  void batchRequested();
  void announced(const QString& message);
  void failed(const fieldscope::ui::Failure& failure);

 private:
  QToolBar* makeToolBar();
  void addHistory(QToolBar& bar);
  QWidget* makePanes();
  void connectSession();
  void save(const Continuation& then = {});
  void saveAs(const Continuation& then = {});
  void connectView();
  void showState();
  void showProgress();

  Session session_;
  Autosave autosave_;
  CaseForm* form_;
  ViewArea* area_;
  Viewport* viewport_;
  ExportCommands* exports_;
  ProgressPanel* progress_;
  ProblemList* problems_;
  OutputTabs* output_;
  QAction* results_ = nullptr;
  QTimer progressDue_;
};

}  // namespace fieldscope::ui

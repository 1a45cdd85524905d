#pragma once

#include <QWidget>
#include <string>

#include "ui/window/autosave.h"

namespace fieldscope {
class SolverType;
}

namespace fieldscope::ui {

/// The ways into Fieldscope: examples, files, and new, recent and recovered cases.
class StartPage : public QWidget {
  Q_OBJECT

 public:
  StartPage();

 signals:
  void exampleChosen(const std::string& name);
  void newCaseChosen(const fieldscope::SolverType* solver);
  void recentChosen(const QString& path);
  void openRequested();
  void openFolderRequested();
  void recoveryChosen(const fieldscope::ui::UnsavedCase& unsaved);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* makeHeader();
  QLayout* makeGallery();
  QWidget* makeOffer(const UnsavedCase& unsaved);
  void showUnsaved();
  void showRecent();

  QWidget* unsaved_;
  QWidget* recent_;
};

}  // namespace fieldscope::ui

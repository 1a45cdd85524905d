#pragma once

#include <QWidget>
#include <string>

namespace fieldscope {
class SolverType;
}

namespace fieldscope::ui {

/// The ways into Fieldscope: examples, files, new cases and recent ones.
class StartPage : public QWidget {
  Q_OBJECT

 public:
  StartPage();

 signals:
  void exampleChosen(const std::string& name);
  void newCaseChosen(const fieldscope::SolverType* solver);
  void recentChosen(const QString& path);
  void openRequested();
  void openResultRequested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* makeHeader();
  QLayout* makeGallery();

  QWidget* recent_;
};

}  // namespace fieldscope::ui

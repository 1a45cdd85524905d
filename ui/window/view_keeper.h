#pragma once

#include <QTimer>
#include <filesystem>

#include "ui/common/background.h"

namespace fieldscope::ui {

class Session;
class View;

/// Restores a view from the file beside its case. It writes that file when the case is saved, and soon after the user
/// has changed the view of a case that has a file or a result.
class ViewKeeper : public QObject {
  Q_OBJECT

 public:
  /// The view must not have a scene yet.
  ViewKeeper(Session& session, View& view, QObject* parent);
  ~ViewKeeper() override;

 signals:
  void failed(const fieldscope::ui::Failure& failure);

 private:
  void restore();
  void follow();
  void write(const FailureHandler& onFailure);

  Session& session_;
  View& view_;
  std::filesystem::path file_;
  std::filesystem::path unreadable_;  ///< is replaced only when the case is saved
  QByteArray current_;
  QByteArray kept_;
  QTimer due_;
};

}  // namespace fieldscope::ui

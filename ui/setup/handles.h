#pragma once

#include <QObject>
#include <string>
#include <vector>

#include "ui/setup/feature.h"

namespace fieldscope::ui {

class Document;

/// The features of a document as the user can take hold of them, and the one that is selected.
class Handles : public QObject {
  Q_OBJECT

 public:
  explicit Handles(Document& document);

  const std::vector<Feature>& features() const { return features_; }
  /// Follows an edit, which ends the selection if a feature has come or gone.
  void refresh();

  bool shown() const { return shown_; }
  void setShown(bool shown);

  /// Null if there is none.
  const Feature* selected() const;
  /// By its path. Any other path ends the selection.
  void select(const std::string& path);
  /// Each is one edit.
  void change(const Feature& feature);
  void eraseSelected();

 signals:
  void changed();
  void selectionChanged();

 private:
  Document& document_;
  std::vector<Feature> features_;
  std::string selected_;
  bool shown_ = true;
};

}  // namespace fieldscope::ui

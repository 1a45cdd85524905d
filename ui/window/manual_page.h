#pragma once

#include <QTextBrowser>

namespace fieldscope::ui {

/// Shows a page of Markdown as a web site would: with links to headings, pictures that fit, and ruled tables.
class ManualPage : public QTextBrowser {
 public:
  ManualPage();

  QVariant loadResource(int type, const QUrl& name) override;

 protected:
  void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
  void changeEvent(QEvent* event) override;

 private:
  void typeset();
};

}  // namespace fieldscope::ui

#include "ui/window/banner.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "ui/common/widgets.h"

namespace fieldscope::ui {

Banner::Banner() : message_(paragraph({})) {
  setRole(this, "banner");
  message_->setObjectName("failure");
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QToolButton* dismiss = iconButton("remove", "Dismiss");
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
  QBoxLayout* layout = row(this, 8, 8);
  layout->addSpacing(6);
  layout->addWidget(message_, 1);
  layout->addWidget(dismiss, 0, Qt::AlignTop);
  hide();
}

void Banner::report(const QString& message) {
  constexpr int mostLines = 4;
  const QStringList lines = message.trimmed().split('\n');
  const QString rest = lines.size() > mostLines ? QString("\n… and %1 more").arg(lines.size() - mostLines) : "";
  message_->setText(lines.mid(0, mostLines).join('\n') + rest);
  show();
}

}  // namespace fieldscope::ui

#include "ui/viewport/clip_editor.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>

#include "ui/common/widgets.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {

ClipEditor::ClipEditor(View& view) {
  constexpr int steps = 200;
  QComboBox* side = steadyComboBox();
  side->addItem("Keep all");
  for (int axis = 0; axis < (view.scene()->depth ? 3 : 2); ++axis)
    side->addItems({QString("Keep low %1").arg("xyz"[axis]), QString("Keep high %1").arg("xyz"[axis])});
  QSlider* position = steadySlider();
  const Clip first = view.clip().value_or(Clip{});
  if (const int entry = 1 + 2 * first.axis + first.keepsUpper; view.clip() && entry < side->count())
    side->setCurrentIndex(entry);
  placeSlider(position, qRound(steps * first.position), steps);
  position->setEnabled(side->currentIndex() > 0);

  QBoxLayout* controls = row(nullptr, 0, 6);
  controls->addWidget(described(side, "Clip", "The side to keep"), 3);
  controls->addWidget(described(position, "Clip", "Position"), 2);
  QBoxLayout* layout = column(this, 0, 4);
  layout->addSpacing(6);
  layout->addWidget(plainLabel("Clip", "heading"));
  layout->addLayout(controls);

  const auto choose = [&view, side, position] {
    const int entry = side->currentIndex() - 1;
    position->setEnabled(entry >= 0);
    view.setClip(entry < 0 ? std::nullopt
                           : std::optional(Clip{entry / 2, entry % 2 == 1, 1.0 * position->value() / steps}));
  };
  connect(side, &QComboBox::activated, this, choose);
  connect(position, &QSlider::valueChanged, this, choose);
}

}  // namespace fieldscope::ui

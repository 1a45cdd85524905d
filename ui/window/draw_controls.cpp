#include "ui/window/draw_controls.h"

#include <QMenu>
#include <QToolBar>

#include "ui/common/widgets.h"
#include "ui/setup/draw_menu.h"
#include "ui/viewport/view.h"
#include "ui/window/session.h"

namespace fieldscope::ui {

void addDrawControls(QToolBar& bar, Session& session, View& view) {
  Sketch& sketch = session.document().sketch();
  Handles& handles = session.document().handles();
  QAction* draw = addMenuButton(bar, {"draw", "Draw", "Add something to the case by clicking in the view"});
  QObject::connect(draw->menu(), &QMenu::aboutToShow, &sketch,
                   [menu = draw->menu(), &sketch] { fillDrawMenu(*menu, sketch); });

  const auto inSight = [&handles, &view] { return handles.shown() && !view.camera().perspective(); };
  QAction* edit = addCommand(
      &bar, {"handles", "Handles", "Move, reshape and delete the case's points, lines and shapes", {"Ctrl+H"}},
      [inSight, &handles, &view] {
        handles.setShown(!inSight());
        if (handles.shown()) view.moveCamera([](Camera& camera) { camera.setPerspective(false); });
      });
  edit->setCheckable(true);

  const auto refresh = [=, &sketch, &view] {
    draw->setEnabled(view.scene() != nullptr);
    edit->setEnabled(sketch.possible());
    edit->setChecked(sketch.possible() && inSight());
  };
  QObject::connect(&sketch, &Sketch::changed, &bar, refresh);
  QObject::connect(&handles, &Handles::changed, &bar, refresh);
  QObject::connect(&view, &View::changed, &bar, refresh);
  QObject::connect(&session, &Session::stateChanged, &bar,
                   [&session, &handles, previewed = session.showsPreview()] mutable {
                     if (previewed != session.showsPreview()) handles.setShown(previewed = !previewed);
                   });
  handles.setShown(session.showsPreview());
  refresh();
}

}  // namespace fieldscope::ui

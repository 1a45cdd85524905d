#pragma once

class QToolBar;

namespace fieldscope::ui {

class Session;
class View;

/// Adds the menu of what can be drawn, and the switch for the handles, which come and go with the preview.
void addDrawControls(QToolBar& bar, Session& session, View& view);

}  // namespace fieldscope::ui

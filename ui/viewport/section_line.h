#pragma once

class QAction;
class QWidget;

namespace fieldscope::ui {

class Sketch;
class View;

/// Lets the user draw the line of the view's vertical section. The old one stays until that is done.
void drawSectionLine(Sketch& sketch, View& view);

/// Adds a switch for that to a tool bar, which is on show while the scene can be cut.
QAction* addSectionCommand(QWidget* bar, Sketch& sketch, View& view);

}  // namespace fieldscope::ui

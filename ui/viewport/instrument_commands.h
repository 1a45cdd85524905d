#pragma once

#include <QList>

class QAction;
class QWidget;

namespace fieldscope::ui {

class Sketch;
class View;

/// What the user places in the view, to get a plot.
enum class Instrument { pin, profile, section };

/// Lets the user click a further pin, or draw a line. The old line stays until that is done.
void placeInstrument(Instrument instrument, Sketch& sketch, View& view);

/// Makes switches for those and for the histogram, each of which is on show while the scene allows it.
QList<QAction*> addInstrumentCommands(QWidget* bar, Sketch& sketch, View& view);

}  // namespace fieldscope::ui

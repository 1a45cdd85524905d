#pragma once

class QMenu;

namespace fieldscope::ui {

class Sketch;

/// Fills a menu with every kind of record that can be added to the sketch's case by drawing it.
void fillDrawMenu(QMenu& menu, Sketch& sketch);

}  // namespace fieldscope::ui

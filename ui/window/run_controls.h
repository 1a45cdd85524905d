#pragma once

class QToolBar;

namespace fieldscope::ui {

class Session;

/// Adds Run, Pause, Resume, Stop and the choice of device, and keeps them in step with the session.
void addRunControls(QToolBar& bar, Session& session);

}  // namespace fieldscope::ui

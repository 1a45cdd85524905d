#pragma once

class QComboBox;

namespace fieldscope::ui {

class Session;

/// Chooses the device of a session's next run, out of those that a search in the background finds.
QComboBox* deviceBox(Session& session);

}  // namespace fieldscope::ui

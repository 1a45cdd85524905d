#pragma once

namespace fieldscope::ui {

class OutputTabs;
class Session;
class Viewport;

/// Gives the tabs one each for the viewport's section, profile, pins and histogram, while it has them.
void addInstrumentTabs(OutputTabs& tabs, Session& session, Viewport& viewport);

}  // namespace fieldscope::ui

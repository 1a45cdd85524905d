#pragma once

#include <QString>

namespace fieldscope::ui {

class OutputTabs;
class Session;
class ViewArea;

/// Gives the tabs one each for the view's section, profile, pins and histogram, while it has them.
void addInstrumentTabs(OutputTabs& tabs, Session& session, ViewArea& area);
/// Whether one of those tabs has this title.
bool isInstrumentTitle(const QString& title);

}  // namespace fieldscope::ui

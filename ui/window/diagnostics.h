#pragma once

class QWidget;

namespace fieldscope::ui {

/// Says plainly what this computer lacks, if anything, above facts that can be copied into a report.
QWidget* diagnosticsPanel();

/// The same in a dialog.
void showDiagnostics(QWidget* parent);

}  // namespace fieldscope::ui

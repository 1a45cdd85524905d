#pragma once

#include <QByteArray>
#include <filesystem>

#include "ui/viewport/view.h"

namespace fieldscope::ui {

/// NAME.view.json beside NAME.toml.
std::filesystem::path viewFileOf(std::filesystem::path caseFile);

/// The user's choices, as JSON.
QByteArray writeView(const ViewState& view);
/// A view that awaits its scene. What is missing or out of range takes its default. Throws an InputError if the text is
/// not a view, or one of a newer format.
ViewState readView(const QByteArray& text);

}  // namespace fieldscope::ui

#pragma once

#include <QByteArray>
#include <QStringList>
#include <filesystem>

#include "ui/viewport/view.h"

namespace fieldscope::ui {

/// NAME.view.json beside NAME.toml.
std::filesystem::path viewFileOf(std::filesystem::path caseFile);

/// The user's choices, as JSON.
QByteArray writeView(const ViewState& view);
/// A view that awaits its scene. What is missing or out of range takes its default. Throws an InputError if the text is
/// not a view, is one of a newer format, or names a choice that there is not.
ViewState readView(const QByteArray& text);
/// A sentence for each layer of the view's scene that lacks the field which the view asks for.
QStringList unknownFields(const ViewState& view);

}  // namespace fieldscope::ui

#pragma once

#include <QColor>
#include <QIcon>
#include <QPalette>
#include <QString>

// Code that paints takes its colours from the palette: Text on Base, PlaceholderText for labels, Mid and Midlight for
// lines, Link for accents.
namespace fieldscope::ui {

enum class Theme { system, light, dark };

/// The user's choice, which is remembered.
Theme chosenTheme();
void chooseTheme(Theme theme);
/// Gives the application the colours of the chosen theme, now and whenever the system's scheme changes.
void followTheme();

/// One of the colours that resources/style.qss names, such as "warning".
QColor themeColour(const QString& name);

/// The shape of an icon, in a colour of the palette that is current when it is drawn.
QIcon tinted(const QIcon& shape, QPalette::ColorRole role);

}  // namespace fieldscope::ui

#pragma once

class QAbstractButton;

namespace fieldscope {
struct Example;
}

namespace fieldscope::ui {

inline constexpr int exampleCardWidth = 322;

/// A button with an example's picture, title and description. Its object name is the example's name.
QAbstractButton* exampleCard(const Example& example);

}  // namespace fieldscope::ui

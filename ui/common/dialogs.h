#pragma once

#include <QString>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

class QWidget;

// These return at once, and call back if the user goes through with the dialog.
namespace fieldscope::ui {

using PathHandler = std::function<void(const std::filesystem::path&)>;
using PathsHandler = std::function<void(const std::vector<std::filesystem::path>&)>;

enum class HowMany { one, several };

/// `extensions` are without the dot. The user may also choose any other file.
void chooseFiles(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                 const std::vector<std::string>& extensions, HowMany howMany, const PathsHandler& chosen);
void chooseFolder(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                  const PathHandler& chosen);
/// Asks for the name of a file of the same type as `suggestion`, or with one of `extensions`.
void chooseNewFile(QWidget* parent, const QString& title, const std::filesystem::path& suggestion,
                   const PathHandler& chosen, const std::vector<std::string>& extensions = {});

struct Answer {
  QString label;
  std::function<void()> action;
};

/// Offers `answers` and Cancel. The first answer is the default.
void ask(QWidget* parent, const QString& question, const std::vector<Answer>& answers);

}  // namespace fieldscope::ui

#include "engine/io/formula.h"

#include <cmath>
#include <numbers>
#include <regex>

#include <fmt/format.h>
#include <muParser.h>

#include "engine/base/errors.h"

namespace fieldscope {

struct Formula::Parsed {
  Point place;
  mu::Parser parser;
};

Formula::Formula(const std::string& text) : parsed_(std::make_shared<Parsed>()) {
  static const std::regex assignment("(^|[^<>=!])=($|[^=])");
  if (std::regex_search(text, assignment)) throw InputError("write the right side of the formula alone, without =");
  if (text.contains("**")) throw InputError("write a power as x^2");
  mu::Parser& parser = parsed_->parser;
  try {
    parser.DefineVar("x", &parsed_->place.x);
    parser.DefineVar("y", &parsed_->place.y);
    parser.DefineConst("pi", std::numbers::pi);
    parser.SetExpr(text);
    constant_ = parser.Eval();
    if (parser.GetNumResults() > 1) throw InputError("a comma parts two formulas; write decimals with a point");
    if (parser.GetUsedVar().empty()) parsed_.reset();
  } catch (const mu::ParserError& error) {
    throw InputError("is no formula of x and y: " + error.GetMsg());
  }
}

double Formula::operator()(Point place) const {
  if (parsed_) parsed_->place = place;
  const double value = parsed_ ? parsed_->parser.Eval() : constant_;
  if (!std::isfinite(value))
    throw InputError(fmt::format("the formula has no value at x = {:.6g}, y = {:.6g}", place.x, place.y));
  return value;
}

}  // namespace fieldscope

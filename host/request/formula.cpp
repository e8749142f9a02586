#include "host/request/formula.hpp"

#include <fmt/format.h>
#include <muParser.h>

#include <boost/math/special_functions/digamma.hpp>
#include <cmath>
#include <numbers>

#include "foata/core/error.hpp"

namespace foata {
namespace {

double digamma(double x) {
  using namespace boost::math::policies;
  return x > 0 ? boost::math::digamma(x, make_policy(overflow_error<ignore_error>())) : NAN;
}

void define_names(mu::Parser& parser, const Variables& constants) {
  // Those that muparser lacks.
  const std::pair<const char*, double (*)(double)> functions[]{
      {"log1p", std::log1p},
      {"expm1", std::expm1},
      {"floor", std::floor},
      {"ceil", std::ceil},
      {"gamma", std::tgamma},
      {"digamma", digamma},
      {"harmonic", [](double n) { return n == 0 ? 0 : digamma(n + 1) + std::numbers::egamma; }}};
  for (const auto& [name, function] : functions) parser.DefineFun(name, function);
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineConst("e", std::numbers::e);
  for (const auto& [name, value] : constants) parser.DefineConst(name, value);
}

}  // namespace

Formula::Formula(const std::string& text, const Variables& constants)
    : parser_(std::make_unique<mu::Parser>()) {
  try {
    define_names(*parser_, constants);
    parser_->SetExpr(text);
    const std::vector<std::string> names = unknowns();
    arguments_.resize(names.size());
    for (std::size_t k = 0; k < names.size(); ++k) parser_->DefineVar(names[k], &arguments_[k]);
    parser_->Eval();
  } catch (const mu::ParserError& error) {
    throw BadInput(fmt::format("'{}' is not a formula: {}", text, error.GetMsg()));
  }
  // `1,5` is a list to muparser.
  if (parser_->GetNumResults() != 1) throw BadInput(fmt::format("'{}' is not one formula", text));
}

Formula::~Formula() = default;

std::vector<std::string> Formula::unknowns() const {
  std::vector<std::string> names;
  for (const auto& variable : parser_->GetUsedVar()) names.push_back(variable.first);
  return names;
}

double Formula::value() const { return parser_->Eval(); }

}  // namespace foata

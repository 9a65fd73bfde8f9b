// How to_css crosses into the compiled library.
#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/detail/curve_ref.hpp>

#include <string>

namespace lissom::detail {

/// Any curve or callable, with its type erased.
struct CurveFunction {
  double (*evaluate)(const void* curve, double t);
  const void* curve;
};

/// CSS's own text for exactly this curve, or an empty string.
std::string css_form(CurveRef curve);

/// Gives `own_form` unless it is empty, and otherwise traces the curve.
Result<std::string> trace_css(std::string own_form, CurveFunction function, double tolerance);

template <class C> Result<std::string> write_css(const C& curve, double tolerance) {
  // A lambda has an address as an object, which a plain function lacks.
  const auto function = [&curve](double t) { return evaluate(curve, t); };
  const auto call = [](const void* erased, double t) { return (*static_cast<decltype(&function)>(erased))(t); };
  std::string own_form;
  if constexpr (is_compiled<C>) own_form = with_ref(curve, css_form);
  return trace_css(std::move(own_form), {call, &function}, tolerance);
}

} // namespace lissom::detail

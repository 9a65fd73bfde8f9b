#include <lissom/curve/text.hpp>

#include "curve/table_owner.hpp"
#include "curve/text/forms.hpp"
#include "curve/text/writer.hpp"

namespace lissom::detail {
namespace {

constexpr const char* mirror_types[] = {"", "Out", "InOut", "OutIn"};
constexpr const char* jump_values[] = {"Jump::end", "Jump::start", "Jump::none", "Jump::both"};
constexpr const char* wrap_values[] = {"Wrap::clamp", "Wrap::loop", "Wrap::ping_pong"};

void write_expression(Writer& out, CurveRef curve);

void write_literal(Writer& out, double number) {
  if (!math::is_finite(number)) {
    out << (number < 0 ? "-math::infinity" : "math::infinity");
    return;
  }
  // As integers, -0 would lose its sign and a large number would not compile.
  const std::string digits = (Writer{} << number).take();
  const bool whole = digits.find_first_of(".e") == std::string::npos;
  out << digits << (whole && (digits == "-0" || math::abs(number) > 1e9) ? ".0" : "");
}

void write_literals(Writer& out, std::span<const double> numbers) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0) out << ", ";
    write_literal(out, numbers[i]);
  }
}

/// "Elastic" for Continuous<Elastic>, and nothing for a type that holds no other.
std::string_view held_type(CurveRef curve) {
  const std::string_view type = families.text[curve.family].type;
  const std::size_t bracket = type.find('<');
  return bracket == std::string_view::npos ? "" : type.substr(bracket + 1, type.size() - bracket - 2);
}

/// How many slopes and weights the factory of a kind of key takes.
std::size_t handles_taken(Segment segment) {
  if (segment == Segment::bezier) return 4;
  return segment == Segment::hermite ? 2 : 0;
}

void write_constructor(Writer& out, CurveRef curve) {
  if (const Keyword* keyword = keyword_of(curve); keyword != nullptr && keyword->constant != nullptr) {
    out << keyword->constant;
    return;
  }
  const Numbers parameters = parameters_of(curve);
  out << families.text[curve.family].type << "{";
  if (curve.family == Families::index_of<Steps>) {
    out.plain(parameters.at[0]) << ", " << jump_values[static_cast<int>(parameters.at[1])];
  } else if (const std::string_view held = held_type(curve); !held.empty() && parameters.count > 0) {
    out << held << "{";
    write_literals(out, parameters.all());
    out << "}";
  } else {
    write_literals(out, parameters.all());
  }
  out << "}";
}

/// By the factory of its kind, if that can say all that the key holds.
void write_key(Writer& out, const Key& key) {
  const Numbers handles = handles_of(key);
  const char* kind = segment_names[static_cast<int>(key.segment)];
  const bool by_factory = handles.count == handles_taken(key.segment);
  if (by_factory)
    out << "Key::" << kind << "(";
  else
    out << "Key{";
  write_literals(out, std::array{key.time, key.value});
  if (!by_factory) out << ", Segment::" << kind;
  if (handles.count > 0) {
    out << ", ";
    write_literals(out, by_factory ? handles.all() : handles.at);
  }
  if (key.segment == Segment::eased) {
    out << ", ";
    write_expression(out, key.curve.ref());
  }
  out << (by_factory ? ")" : "}");
}

void write_keyframes(Writer& out, const Table& table) {
  const std::span<const Key> keys = keys_of(table);
  for (const Key& key : keys) {
    out << (&key == keys.data() ? "Keyframes::from({" : ", ");
    write_key(out, key);
  }
  out << "}";
  if (table.before != Wrap::clamp || table.after != Wrap::clamp)
    out << ", " << wrap_values[static_cast<int>(table.before)] << ", " << wrap_values[static_cast<int>(table.after)];
  out << ").value()";
}

void write_expression(Writer& out, CurveRef curve) {
  const Table* table = table_of(curve);
  const char* mirror = mirror_types[static_cast<int>(curve.outermost())];
  if (curve.mirrors != 0 && !curve.has_nested_mirrors() && table == nullptr && parameters_of(curve).count == 0) {
    out << mirror << "<" << families.text[curve.family].type << ">{}";
  } else if (curve.mirrors != 0) {
    out << mirror << "{";
    write_expression(out, curve.unmirrored());
    out << "}";
  } else if (table == nullptr) {
    write_constructor(out, curve);
  } else if (keys_of(*table).empty()) {
    out << "parse_curve(\"" << to_string(AnyCurve{curve}) << "\").value()";
  } else {
    write_keyframes(out, *table);
  }
}

} // namespace
} // namespace lissom::detail

std::string lissom::to_cpp(const AnyCurve& curve) {
  detail::Writer out;
  detail::write_expression(out, curve.ref());
  return out.take();
}

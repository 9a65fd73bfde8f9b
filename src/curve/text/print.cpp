#include <lissom/curve/text.hpp>

#include "curve/table_owner.hpp"
#include "curve/text/spelling.hpp"
#include "curve/text/writer.hpp"

#include <algorithm>
#include <cmath>

namespace lissom::detail {
namespace {

void write_curve(Writer& out, CurveRef curve);

void write_list(Writer& out, const Numbers& numbers) {
  for (std::size_t i = 0; i < numbers.count; ++i) out << (i > 0 ? ", " : "") << numbers.at[i];
}

void write_family(Writer& out, CurveRef curve) {
  if (const Keyword* keyword = keyword_of(curve)) {
    out << keyword->name;
    return;
  }
  out << name_of({&families.text[curve.family], curve.innermost()});
  const Numbers parameters = parameters_of(curve);
  if (parameters.count == 0) return;
  out << "(";
  if (curve.family == Families::index_of<Steps>) {
    out.plain(parameters.at[0]);
    if (parameters.at[1] != 0) out << ", " << jump_names[static_cast<int>(parameters.at[1])];
  } else {
    write_list(out, parameters);
  }
  out << ")";
}

/// The short percentage that the parser turns into this time, if there is one.
std::optional<double> percent_for(double time) {
  const double percent = std::round(time * 1e12) / 1e10;
  return percent / 100 == time ? std::optional{percent} : std::nullopt;
}

bool evenly_spaced(std::span<const Key> keys) {
  for (std::size_t i = 0; i < keys.size(); ++i)
    if (keys[i].time != static_cast<double>(i) / static_cast<double>(keys.size() - 1)) return false;
  return true;
}

/// Whether css_linear makes these very keys from stops at their times.
bool is_css_linear(const Table& table) {
  const std::span<const Key> keys = keys_of(table);
  if (table.before != Wrap::clamp || table.after != Wrap::clamp || keys.size() > Keyframes::most_keys - 2) return false;
  if (!same_bits(keys.front().time, 0) || keys.back().time != 1 || keys[1].time == 0) return false;
  // css_linear adds a key at 1 only for a jump there, and only one.
  const Key& next_to_last = keys[keys.size() - 2];
  if (next_to_last.time == 1 && (next_to_last.value == keys.back().value || keys[keys.size() - 3].time == 1))
    return false;
  const bool even = evenly_spaced(keys);
  return std::ranges::all_of(keys, [even](const Key& key) {
    return key.segment == Segment::linear && handles_of(key).count == 0 && (even || percent_for(key.time));
  });
}

void write_css_linear(Writer& out, std::span<const Key> keys) {
  const bool even = evenly_spaced(keys);
  out << "linear(" << keys.front().value;
  for (const Key& key : keys.subspan(1)) {
    out << ", " << key.value;
    if (!even && &key != &keys.back()) out << " " << percent_for(key.time).value_or(0) << "%";
  }
  out << ")";
}

void write_key(Writer& out, const Key& key) {
  out << key.time << " " << key.value;
  const Numbers handles = handles_of(key);
  const bool eased = key.segment == Segment::eased;
  if (key.segment != Segment::linear || handles.count > 0) out << " " << segment_names[static_cast<int>(key.segment)];
  if (!eased && handles.count == 0) return;
  out << "(";
  if (eased) write_curve(out, key.curve.ref());
  if (eased && handles.count > 0) out << ", ";
  write_list(out, handles);
  out << ")";
}

void write_keyframes(Writer& out, const Table& table) {
  const std::span<const Key> keys = keys_of(table);
  for (const Key& key : keys) {
    out << (&key == keys.data() ? "keys(" : ", ");
    write_key(out, key);
  }
  if (table.before != Wrap::clamp || table.after != Wrap::clamp) {
    out << ", wrap(" << wrap_names[static_cast<int>(table.before)];
    if (table.after != table.before) out << ", " << wrap_names[static_cast<int>(table.after)];
    out << ")";
  }
  out << ")";
}

void write_table(Writer& out, const Table& table) {
  out << "table(";
  for (const Piece& piece : pieces_of(table)) {
    out << piece.start << ":";
    for (int term = 0; term < table.terms; ++term) out << " " << piece.terms[term];
    out << ", ";
  }
  out << "ends(" << table.first << ", " << table.last << "), error(" << table.max_error << "))";
}

void write_curve(Writer& out, CurveRef curve) {
  const Table* table = table_of(curve);
  const bool mirror_in_name =
      table == nullptr && is_directed(families.text[curve.family]) && !curve.has_nested_mirrors();
  if (curve.mirrors != 0 && !mirror_in_name) {
    out << mirror_names[static_cast<int>(curve.outermost())] << "(";
    write_curve(out, curve.unmirrored());
    out << ")";
  } else if (table == nullptr) {
    write_family(out, curve);
  } else if (keys_of(*table).empty()) {
    write_table(out, *table);
  } else if (is_css_linear(*table)) {
    write_css_linear(out, keys_of(*table));
  } else {
    write_keyframes(out, *table);
  }
}

bool has_css_form(CurveRef curve) {
  if (curve.mirrors != 0) return false;
  if (const Table* table = table_of(curve)) return !keys_of(*table).empty() && is_css_linear(*table);
  return curve.family == Families::index_of<Linear> || curve.family == Families::index_of<CubicBezier> ||
         curve.family == Families::index_of<Steps>;
}

} // namespace

std::string css_form(CurveRef curve) {
  Writer out;
  if (has_css_form(curve)) write_curve(out, curve);
  return out.take();
}

} // namespace lissom::detail

std::string lissom::to_string(const AnyCurve& curve) {
  detail::Writer out;
  detail::write_curve(out, curve.ref());
  return out.take();
}

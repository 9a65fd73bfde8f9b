#include <lissom/curve/text.hpp>

#include <lissom/curve/linear_stops.hpp>

#include "curve/key_pieces.hpp"
#include "curve/table_owner.hpp"
#include "curve/text/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lissom::detail {
namespace {

constexpr std::size_t most_table_pieces = 4096;

/// After an error, each function returns some harmless value, and the Scanner has the cause.
class Parser : Scanner {
public:
  Parser(std::string_view text, std::size_t most_work) : Scanner(text), work_{most_work} {}

  /// A curve as it was copied from code or data: perhaps in quotes, and with the mark that ended it there.
  Result<AnyCurve> whole_text() {
    const char quote = at_name() ? '\0' : take_one_of("\"'`");
    const bool is_list = at_mark('[') || at_mark('{');
    AnyCurve found = at_name() || at_end() ? curve() : bezier_list();
    take(';');
    if (quote != '\0') expect(quote);
    // A comma after a bare easing is an error in CSS, where another must follow.
    if (quote != '\0' || is_list) take_one_of(";,");
    if (!at_end()) fail_expecting("the end of the text");
    if (failed()) return error();
    return found;
  }

private:
  /// Gives the mark, or '\0'.
  char take_one_of(std::string_view marks) {
    for (const char mark : marks)
      if (take(mark)) return mark;
    return '\0';
  }

  /// A Bézier's four numbers, as design tokens hold them: bare or in brackets.
  AnyCurve bezier_list() {
    constexpr std::string_view opening = "[({";
    constexpr std::string_view closing = "])}";
    const char bracket = take_one_of(opening);
    if (bracket == '\0' && !at_number()) fail_expecting("the name of a curve");
    const std::size_t start = position();
    Numbers found;
    do {
      add_number(found);
    } while (take(',') && (at_number() || bracket == '\0'));
    if (bracket != '\0') expect(closing[opening.find(bracket)]);
    if (at_number()) fail_expecting(R"(",")");
    return failed() ? AnyCurve{} : made(Families::index_of<CubicBezier>, found, start);
  }

  /// Refuses a name that libraries read in different ways, and a direction that would turn a curve over by surprise.
  void check_direction(const Spelled& spelled, bool is_mirrored, std::size_t start) {
    const char* name = spelled.family->name;
    const Naming naming = spelled.family->naming;
    const bool needs_one = spelled.has_ease || (naming == Naming::penner && !is_mirrored);
    if (needs_one && !spelled.has_direction)
      fail(start, R"(this name needs a direction, since libraries differ on it: "%s.in", "%s.out" or "%s.inOut")", name,
           name, name);
    const bool takes_none = naming == Naming::undirected || (naming == Naming::symmetric && at_mark('('));
    if (takes_none && spelled.has_direction)
      fail(start, R"-("%s" takes no direction: write it alone, or mirror it in time with out(%s))-", name, name);
  }

  /// `mirrors` counts those that are open around it.
  AnyCurve curve(int mirrors = 0) {
    const std::size_t start = position();
    const Name word = name("the name of a curve");
    for (const Keyword& keyword : keywords())
      if (word.folded() == keyword.folded) return made(keyword.family, keyword.parameters, start);

    const Spelled spelled = family_named(word);
    const bool is_family = spelled.family != nullptr;
    if (is_family) check_direction(spelled, mirrors > 0, start);
    const Mirror mirror = is_family ? spelled.mirror : mirror_named(word);
    if (mirror == Mirror::none) return is_family ? of_family(spelled.index(), start) : tabular(word, start);

    if (mirrors == most_mirrors) fail(start, "a curve cannot have more than %d mirrors", most_mirrors);
    const AnyCurve inner = is_family ? of_family(spelled.index(), start) : enclosed_curve(mirrors + 1);
    return failed() ? AnyCurve{} : inner.mirrored(mirror);
  }

  static Mirror mirror_named(const Name& word) {
    for (const Mirror mirror : {Mirror::out, Mirror::in_out, Mirror::out_in})
      if (word.is(mirror_names[static_cast<int>(mirror)])) return mirror;
    return Mirror::none;
  }

  AnyCurve enclosed_curve(int mirrors) {
    expect('(');
    const AnyCurve inner = curve(mirrors);
    expect(')');
    return inner;
  }

  AnyCurve of_family(std::uint32_t family, std::size_t start) {
    if (!take('(')) return made(family, {}, start);
    if (family == Families::index_of<Linear>) return linear_stops();
    const std::size_t first = position();
    if (take(')')) return made(family, {}, first);
    const Numbers parameters = family == Families::index_of<Steps> ? steps_parameters() : numbers();
    return failed() ? AnyCurve{} : made(family, parameters, first);
  }

  AnyCurve tabular(const Name& word, std::size_t start) {
    if (word.is("keys")) return keyframes(start);
    if (word.is("table")) return table();
    if (!failed()) fail_unknown(start, "curve", word, nearest_curve_name(word).c_str());
    return {};
  }

  AnyCurve made(std::uint32_t family, const Numbers& parameters, std::size_t where) {
    const Result<AnyCurve> result = make_curve(family, parameters);
    if (result) return *result;
    fail(where, "%s", result.error().message());
    return {};
  }

  /// `starts` has the position of each key or stop.
  AnyCurve refused(const Error& cause, const std::vector<std::size_t>& starts) {
    fail(starts[std::min(cause.position(), starts.size() - 1)], "%s", cause.message());
    return {};
  }

  void fail_unknown(std::size_t where, const char* kind, const Name& word, const char* nearest) {
    const std::string typed{word.typed()};
    if (*nearest == '\0')
      fail(where, R"(unknown %s "%s")", kind, typed.c_str());
    else
      fail(where, R"(unknown %s "%s"; did you mean "%s"?)", kind, typed.c_str(), nearest);
  }

  /// The index of the next word among `names`.
  std::size_t choice(std::span<const char* const> names, const char* kind, const char* wanted) {
    const std::size_t start = position();
    const Name word = name(wanted);
    for (std::size_t index = 0; index < names.size(); ++index)
      if (word.is(names[index])) return index;
    if (!failed()) fail_unknown(start, kind, word, nearest_among(names, word));
    return 0;
  }

  /// Takes `word(`.
  void open(const char* word, const char* wanted) {
    choice({&word, 1}, "option", wanted);
    expect('(');
  }

  void add_number(Numbers& list) {
    if (list.count == list.at.size()) return fail(position(), "too many numbers");
    list.at[list.count++] = number<double>();
  }

  /// Up to and with the closing parenthesis.
  Numbers numbers() {
    Numbers found;
    do {
      add_number(found);
    } while (list_goes_on());
    return found;
  }

  Numbers steps_parameters() {
    Numbers found{2, {static_cast<double>(number<int>())}};
    if (list_goes_on()) {
      // The last two names are other spellings of the first two.
      found.at[1] = static_cast<double>(choice(jump_names, "step position", "a position such as jump-start") % 4);
      expect(')');
    }
    return found;
  }

  [[nodiscard]] bool at_end_of_item() const { return at_mark(',') || at_mark(')') || at_end(); }

  /// Counts a key, stop or piece as it starts, so that too many are refused before any are built.
  std::size_t next_item() {
    if (++items_ > Keyframes::most_keys)
      fail(position(), "a curve holds at most %zu keys, stops and pieces", Keyframes::most_keys);
    return position();
  }

  /// A number, with up to two percentages together on one side of it.
  void linear_stop(std::vector<LinearStop>& stops) {
    std::optional<double> output;
    std::optional<double> inputs[2];
    std::size_t input_count = 0;
    bool inputs_open = true;
    while (!failed() && (!output || !at_end_of_item())) {
      const std::size_t start = position();
      const auto value = number<double>();
      if (take_percent()) {
        if (input_count == 2 || !inputs_open)
          fail(start, "a stop has at most two percentages, side by side");
        else
          inputs[input_count++] = value / 100;
      } else {
        if (output) fail(start, R"(expected a percentage such as 50%%, or "," before the next stop)");
        output = value;
        inputs_open = input_count == 0;
      }
    }
    if (failed()) return;
    stops.push_back({*output, inputs[0]});
    if (inputs[1]) stops.push_back({*output, inputs[1]});
  }

  AnyCurve linear_stops() {
    std::vector<LinearStop> stops;
    std::vector<std::size_t> starts;
    do {
      const std::size_t start = next_item();
      linear_stop(stops);
      starts.resize(stops.size(), start);
    } while (list_goes_on());
    if (failed()) return {};
    // One stop with two percentages is still one stop.
    if (starts.front() == starts.back()) stops.resize(1);
    const Result<Keyframes> keys = css_linear(stops);
    return keys ? AnyCurve{*keys} : refused(keys.error(), starts);
  }

  Key key() {
    Key found;
    found.time = number<double>();
    found.value = number<double>();
    if (!at_name()) return found;
    found.segment = static_cast<Segment>(choice(segment_names, "kind of key", "a kind of key"));
    if (found.segment == Segment::eased) {
      expect('(');
      const std::size_t earlier = items_;
      found.curve = curve();
      // A table's own weight also counts what was fitted for it.
      if (const Table* inner = table_of(found.curve.ref())) items_ = earlier + inner->owner->weight;
      if (!list_goes_on()) return found;
    } else if (found.segment == Segment::smooth || !take('(')) {
      return found;
    }
    const std::size_t start = position();
    const Numbers handles = numbers();
    if (handles.count % 2 != 0) fail(start, "a key takes an in and an out slope, and may add an in and an out weight");
    found.in_slope = handles.at[0];
    found.out_slope = handles.at[1];
    if (handles.count == 4) {
      found.in_weight = handles.at[2];
      found.out_weight = handles.at[3];
    }
    return found;
  }

  Wrap wrap() { return static_cast<Wrap>(choice(wrap_names, "wrap", "clamp, loop or ping-pong")); }

  AnyCurve keyframes(std::size_t start) {
    if (++nesting_ > Keyframes::most_nesting) fail(start, "keyframes nest more than %d deep", Keyframes::most_nesting);
    expect('(');
    std::vector<Key> keys;
    std::vector<std::size_t> starts;
    bool more = false;
    do {
      starts.push_back(next_item());
      keys.push_back(key());
      more = list_goes_on();
    } while (more && !at_name());
    Wrap before = Wrap::clamp;
    Wrap after = Wrap::clamp;
    if (more) {
      open("wrap", "a key or wrap()");
      before = wrap();
      after = take(',') ? wrap() : before;
      expect(')');
      expect(')');
    }
    --nesting_;
    if (failed()) return {};
    const Result<SharedTable> table = tabulate_keys(keys, before, after, work_);
    return table ? AnyCurve{CurveRef{table->get(), table_family, 0}} : refused(table.error(), starts);
  }

  /// Small enough that the sum of a piece's terms, and any mirror of it, stays finite.
  float table_number() {
    const std::size_t start = position();
    const auto value = number<float>();
    if (!(std::abs(value) <= 4e37F)) fail(start, "a table's numbers must be from -4e37 to 4e37");
    return value;
  }

  void table_piece(std::vector<Piece>& pieces, Table& layout) {
    const std::size_t start = next_item();
    if (pieces.size() == most_table_pieces) fail(start, "a table holds at most %zu pieces", most_table_pieces);
    Piece piece{table_number()};
    const bool is_in_order =
        pieces.empty() ? same_bits(piece.start, 0) : pieces.back().start < piece.start && piece.start < 1;
    if (!is_in_order)
      fail(start, "a table's first piece must start at 0, and each other one later than the last and before 1");
    expect(':');
    int terms = 0;
    do {
      piece.terms[terms++] = table_number();
    } while (terms < most_terms && !at_end_of_item());
    if (!at_end_of_item()) fail(position(), "a piece has at most %d terms", most_terms);
    layout.terms = std::max(layout.terms, terms);
    pieces.push_back(piece);
  }

  AnyCurve table() {
    expect('(');
    Table layout;
    layout.head = unit_head;
    std::vector<Piece> pieces;
    do {
      table_piece(pieces, layout);
    } while (take(',') && !at_name());
    open("ends", "another piece or ends(first, last)");
    layout.first = table_number();
    expect(',');
    layout.last = table_number();
    expect(')');
    if (list_goes_on()) {
      open("error", "error()");
      if (at_mark('-')) fail(position(), "a table's error cannot be negative");
      layout.max_error = table_number();
      expect(')');
      expect(')');
    }
    if (failed()) return {};
    return AnyCurve{CurveRef{TableOwner::share(layout, pieces).get(), table_family, 0}};
  }

  Work work_;
  std::size_t items_ = 0;
  int nesting_ = 0;
};

} // namespace
} // namespace lissom::detail

lissom::Result<lissom::AnyCurve> lissom::parse_curve(std::string_view text, std::size_t most_work) {
  if (text.size() > longest_curve_text)
    return Error::at(longest_curve_text, "position %zu: curve text is at most %zu MiB long", longest_curve_text,
                     longest_curve_text >> 20);
  return detail::Parser{text, most_work}.whole_text();
}

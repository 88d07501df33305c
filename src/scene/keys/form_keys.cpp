// The forms that vary a value over time and over copies.

#include "scene/keys/tables.h"

namespace metaball {
namespace {

constexpr Quantity timing = number().only(Varies::OverCopies);

Values& values(const Input& in) { return in.reading.animation.values; }

Value read_operand(const Input& in, Form& form) {
  const Value value = read_value(in, *in.operand);
  if (value.is_form())
    form.axes = std::max(form.axes, values(in).form(value).axes);
  else if (!in.operand->is_color())
    form.axes = std::clamp<std::size_t>(in.json.size(), form.axes, 4);
  return value;
}

Codec<Form> operands(const Type& type) {
  return custom<Form>(type, [type](const Input& in, Form& form) {
    if (!in.expect(type)) return;
    std::vector<Value> items;
    for (const Json item : in.json) items.push_back(read_operand(in.child(item, items.size()), form));
    form.operands = values(in).add(items);
  });
}

Codec<Form> keyframes() {
  static const Type keyframe = tuple("[time, value]", {type_of(timing), {Type::Kind::Operand}});
  static const Type type = [] {
    Type list = list_of(keyframe, 1);
    list.text = "a list of [time, value]";
    return list;
  }();
  return custom<Form>(type, [](const Input& in, Form& form) {
    if (!in.expect(type)) return;
    std::vector<Value> items;
    double latest = -limits::largest;
    for (const Json item : in.json) {
      const Input pair = in.child(item, items.size() / 2);
      if (!pair.expect(keyframe)) continue;
      items.push_back(read_value(pair.item(0), timing));
      in.reading.key_times_vary |= items.back().is_form();
      if (const Json time = item.at(0); time.is(JsonKind::Number)) {
        if (time.number() < latest)
          pair.fail("keys are out of order: {} s comes after {} s; sort them by time", time.number(), latest);
        latest = time.number();
      }
      items.push_back(read_operand(pair.item(1), form));
    }
    form.operands = values(in).add(items);
  });
}

Codec<bool> repeat() {
  Codec<bool> codec = flag();
  codec.read = [read = codec.read](const Input& in, bool& target) -> Animator<bool> {
    if (!in.json.is(JsonKind::Object)) return read(in, target);
    in.fail(R"(this value can't vary; write true or false, and "pick" among whole "keys" forms)");
    return nullptr;
  };
  return codec;
}

void check_repeat(const Input& in, const Form& form) {
  const std::span<const Value> keys = values(in).operands(form);
  const Value first = keys.front();
  const Value last = keys[keys.size() - 2];
  if (form.repeat && !first.is_form() && !last.is_form() && values(in).constant(first) == values(in).constant(last))
    in.member("repeat").fail("keys that repeat need a last key that is later than the first");
}

std::vector<Table<Form>> make_form_tables() {
  const Type operand{Type::Kind::Operand};
  const Codec<Form> ends = operands(tuple("[a, b]", {operand, operand}));
  const Codec<Form> choices = operands(list_of(operand, 1));
  const Key<Form> period =
      key("period", &Form::period, number(above_zero).only(Varies::OverCopies), "Seconds for one cycle.").required();
  const Key<Form> delay = key("delay", &Form::delay, timing, "Seconds to shift it later by.").by_default("0");
  return {
      {{"wave", "Swings smoothly between two values."},
       {key("wave", ends, "It starts at `a`, and reaches `b` after half a period.").required(), period,
        key("phase", &Form::phase, timing, "Degrees of the cycle that have passed at time 0.").by_default("0"), delay}},
      {{"keys", "Passes through given values at given times."},
       {key("keys", keyframes(), "In order of time. Two keys at one time make a jump.").required(),
        key("ease", &Form::ease, vector(shapes::ease).only(Varies::OverCopies),
            "The shape of each segment, by name or as CSS Bézier handles.")
            .by_default(R"("linear")"),
        key("repeat", &Form::repeat, repeat(),
            "Cycles from the first key to the last at all times, instead of holding them."),
        delay},
       check_repeat},
      {{"noise", "Wanders smoothly, differently for each ball and axis."},
       {key("noise", ends, "The bounds of the wander.").required(), period, delay}},
      {{"random", "Gives each copy a value at random."},
       {key("random", ends, "Uniform from `a` to `b`, for each axis of a vector by itself.").required()}},
      {{"spread", "Spaces the copies evenly."},
       {key("spread", ends, "Copy `i` gets `a + (b - a) * i / count`.").required()}},
      {{"pick", "Gives each copy one of some values, at random."},
       {key("pick", choices, "The values, which are equally likely.").required()}},
      {{"each", "Gives the copies some values in turn."},
       {key("each", choices, "The values, which start again after the last.").required()}},
  };
}

/// The form that an object's keys name, or seem meant to.
std::optional<FormType> form_type(const Input& in) {
  static const Words names = [] {
    Words all;
    for (const Table<Form>& table : form_tables()) all.push_back(table.name);
    return all;
  }();
  for (const bool exact : {true, false})
    for (const Json member : in.json)
      if (const auto name = std::ranges::find(names, exact ? member.key() : closest(member.key(), names));
          name != names.end())
        return static_cast<FormType>(name - names.begin());
  return std::nullopt;
}

bool may_vary(const Input& in, FormType type, const Quantity& quantity) {
  if (quantity.allows(type, in.in_ball)) return true;
  if (quantity.varies == Varies::Never)
    in.fail("this value can't vary; expected {}", describe(type_of(quantity)));
  else if (varies_in_time(type))
    in.fail("this value can't vary over time{}", in.in_ball ? ", only over copies" : "");
  else
    in.fail(R"(only a ball's values can vary over copies; over time, use "wave", "keys" or "noise")");
  return false;
}

/// For one that names no form.
std::string advice_for_object(const Input& in, const Quantity& quantity) {
  Words names;
  for (std::size_t type = 0; type < form_tables().size(); ++type)
    if (quantity.allows(static_cast<FormType>(type), in.in_ball)) names.push_back(form_tables()[type].name);
  return names.empty() ? ", not an object" : "; an object here needs the key " + one_of(names);
}

void read_components(const Input& in, const Quantity& quantity, Form& form) {
  const Quantity component = number(quantity.range).only(quantity.varies);
  std::vector<Value> items;
  for (const Json item : in.json) items.push_back(read_value(in.child(item, items.size()), component));
  form.type = quantity.is_color() ? FormType::Channels : FormType::Components;
  form.axes = quantity.is_color() ? 1 : items.size();
  items.resize(4, values(in).add(glm::dvec4(quantity.shape->fill, 0, 0, 0)));
  form.operands = values(in).add(items);
}

bool varies_over_copies(const Values& all, const Form& form) {
  const auto varies = [&](Value value) { return all.per_copy(value); };
  return (form.type >= FormType::Random && form.type <= FormType::Each) || varies(form.period) || varies(form.delay) ||
         std::ranges::any_of(all.operands(form), varies);
}

}  // namespace

const std::vector<Table<Form>>& form_tables() {
  static const std::vector<Table<Form>> tables = make_form_tables();
  return tables;
}

Value read_value(const Input& in, const Quantity& quantity) {
  if (!has_form(in.json)) {
    const glm::dvec4 constant = read_constant(in, quantity);
    return values(in).add(quantity.is_color() ? premultiplied(constant) : constant);
  }
  const std::size_t mistakes = in.reading.mistakes.count();
  Form form{.whole = quantity.is_whole(),
            .node = in.json.index(),
            .path = in.path,
            .min = quantity.range.min,
            .max = quantity.range.max};
  if (in.json.is(JsonKind::List)) {
    if (!check_length(in, quantity)) return {};
    read_components(in, quantity, form);
  } else if (const std::optional<FormType> type = form_type(in)) {
    form.type = *type;
    if (!may_vary(in, *type, quantity)) return {};
    // Only handles lie between one ease and another.
    const bool blends_eases = quantity.is_ease() && (*type == FormType::Random || *type == FormType::Spread);
    const Quantity operand = blends_eases ? vector(shapes::handles).only(quantity.varies) : quantity;
    Input inside = in;
    inside.operand = &operand;
    form_tables()[static_cast<std::size_t>(*type)].read(inside, form);
  } else {
    in.fail("expected {}{}", describe(type_of(quantity)), advice_for_object(in, quantity));
    return {};
  }
  if (in.reading.mistakes.count() > mistakes) return {};
  form.per_copy = varies_over_copies(values(in), form);
  return values(in).add(form);
}

}  // namespace metaball

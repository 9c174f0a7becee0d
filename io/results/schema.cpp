// Generates the JSON Schema from the field lists and the ranges that the reader uses.
#include <limits>
#include <nlohmann/json.hpp>

#include "io/results/result_format.hpp"

namespace atombench {
namespace {

using Json = nlohmann::ordered_json;

Json make_number_schema(std::string_view type, std::string_view field) {
  Json schema{{"type", type}};
  const auto [low, high] = get_allowed_range(field);
  if (low > std::numeric_limits<double>::lowest()) schema["minimum"] = low;
  if (high < std::numeric_limits<double>::max()) schema["maximum"] = high;
  return schema;
}

template <class T>
Json make_schema(std::string_view field) {
  if constexpr (is_optional<T>) {
    return make_schema<typename T::value_type>(field);
  } else if constexpr (is_list<T>) {
    return {{"type", "array"},
            {"maxItems", max_list_length},
            {"items", make_schema<typename T::value_type>(field)}};
  } else if constexpr (HasFields<T>) {
    Json schema{{"type", "object"}, {"additionalProperties", false}, {"required", Json::array()}};
    const T object{};
    for_each_field(object, [&]<class Member>(std::string_view member, const Member&) {
      schema["properties"][std::string(member)] = make_schema<Member>(member);
      if (is_required<Member>) schema["required"].push_back(member);
    });
    return schema;
  } else if constexpr (NamedEnum<T>) {
    return {{"enum", get_enum_names<T>()}};
  } else if constexpr (std::is_same_v<T, Capability>) {
    return {{"type", "string"}, {"pattern", "^[1-9][0-9]?\\.[1-9]?[0-9]$"}};
  } else if constexpr (std::is_same_v<T, Addresses>) {
    return {
        {"oneOf", {make_number_schema("integer", field), {{"const", format_as(Addresses::per_thread())}}}}};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return {{"type", "string"}};
  } else if constexpr (std::is_same_v<T, bool>) {
    return {{"type", "boolean"}};
  } else {
    return make_number_schema(std::is_integral_v<T> ? "integer" : "number", field);
  }
}

}  // namespace

std::string make_result_schema() {
  Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
              {"title", "atombench result file"},
              {"description", "One device's run. result-files.md explains the fields."}};
  schema.update(make_schema<Result>(""));
  schema["required"].push_back("format");
  schema["properties"]["format"] = {
      {"type", "integer"}, {"minimum", min_result_format}, {"maximum", result_format}};
  schema["if"]["properties"]["origin"]["const"] = get_name(Origin::quoted);
  schema["then"]["required"] = {"source"};
  return schema.dump(1) + "\n";
}

}  // namespace atombench

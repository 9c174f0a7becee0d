// Declares the fields of a struct that result files hold. A field is declared once, in a list macro; JSON,
// CSV, filters and the schema all follow from for_each_field, so no field can be left out of them.
#pragma once

#include <concepts>

// NOLINTNEXTLINE(readability-redundant-member-init): scalar fields need the braces
#define ATOMBENCH_DECLARE_FIELD(Type, name, ...) Type name{__VA_ARGS__};
#define ATOMBENCH_VISIT_FIELD(Type, name, ...) visit(#name, self.name);

// Expands, inside the definition of `Struct`, to its members and to for_each_field(object, visit), which
// calls visit(name, member) in declaration order. FIELDS(FIELD) must expand to FIELD(Type, name[, default])
// per field.
#define ATOMBENCH_DEFINE_FIELDS(Struct, FIELDS)         \
  FIELDS(ATOMBENCH_DECLARE_FIELD)                       \
  template <class Self, class Visit>                    \
    requires std::same_as<const Self, const Struct>     \
  friend void for_each_field(Self& self, Visit visit) { \
    FIELDS(ATOMBENCH_VISIT_FIELD)                       \
  }

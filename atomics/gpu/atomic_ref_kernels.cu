#include "atomics/gpu/atomic_ref.cuh"
#include "atomics/gpu/registration.cuh"

namespace atombench::atomics {
namespace {

template <Op op, Space space, Scope scope>
void register_orderings(KernelRegistry& registry) {
  register_result_uses<AtomicRefOperation<op, Type::u32, scope, Ordering::relaxed>, space>(registry);
  register_result_uses<AtomicRefOperation<op, Type::u32, scope, Ordering::acquire>, space>(registry);
  register_result_uses<AtomicRefOperation<op, Type::u32, scope, Ordering::release>, space>(registry);
  register_result_uses<AtomicRefOperation<op, Type::u32, scope, Ordering::acq_rel>, space>(registry);
  register_result_uses<AtomicRefOperation<op, Type::u32, scope, Ordering::seq_cst>, space>(registry);
}

template <Op op>
void register_scopes(KernelRegistry& registry) {
  register_orderings<op, Space::global, Scope::block>(registry);
  register_orderings<op, Space::global, Scope::device>(registry);
  register_orderings<op, Space::global, Scope::system>(registry);
  register_orderings<op, Space::shared, Scope::block>(registry);
}

}  // namespace

void register_atomic_ref_kernels(KernelRegistry& registry) {
  register_scopes<Op::add>(registry);
  register_scopes<Op::cas>(registry);
}

}  // namespace atombench::atomics

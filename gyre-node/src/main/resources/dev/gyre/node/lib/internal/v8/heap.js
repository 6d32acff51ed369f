// The JVM's heap, under V8's names. What only V8 has is 0.
'use strict';

exports.getHeapStatistics = function getHeapStatistics() {
  const [total, used, limit] = binding('system').heap();
  return {
    total_heap_size: total,
    total_heap_size_executable: 0,
    total_physical_size: total,
    total_available_size: limit - used,
    used_heap_size: used,
    heap_size_limit: limit,
    malloced_memory: 0,
    peak_malloced_memory: 0,
    does_zap_garbage: 0,
    number_of_native_contexts: 0,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: 0,
  };
};

/** Monitoring packages list whatever spaces there are. */
exports.getHeapSpaceStatistics = function getHeapSpaceStatistics() {
  const [total, used, limit] = binding('system').heap();
  return [
    {
      space_name: 'jvm_space',
      space_size: total,
      space_used_size: used,
      space_available_size: limit - used,
      physical_space_size: total,
    },
  ];
};

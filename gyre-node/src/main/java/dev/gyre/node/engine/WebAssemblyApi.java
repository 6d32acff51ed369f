package dev.gyre.node.engine;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.nodes.LanguageInfo;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSConstructor;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssembly;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyGlobal;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyInstance;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyMemory;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyMemoryGrowCallback;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyMemoryNotifyCallback;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyMemoryWaitCallback;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyModule;
import com.oracle.truffle.js.runtime.builtins.wasm.JSWebAssemblyTable;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import dev.gyre.node.engine.repair.Internals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a realm its WebAssembly when a program first asks. The engine's own option would start
 * GraalWasm with every realm, so this fills in afterwards what that option would have.
 */
public final class WebAssemblyApi {
  /** Each field of the realm, and the function of GraalWasm that belongs in it. */
  private static final List<String> LINKS =
      List.of(
          ("wasmTableAlloc=table_alloc wasmTableGrow=table_grow wasmTableRead=table_read"
                  + " wasmTableWrite=table_write wasmTableLength=table_size wasmFuncType=func_type"
                  + " wasmIsFunc=is_func wasmMemAlloc=mem_alloc wasmMemGrow=mem_grow"
                  + " wasmMemAsByteBuffer=mem_as_byte_buffer wasmGlobalAlloc=global_alloc"
                  + " wasmGlobalRead=global_read wasmGlobalWrite=global_write"
                  + " wasmModuleInstantiate=module_instantiate wasmModuleExports=module_exports"
                  + " wasmModuleImports=module_imports wasmCustomSections=custom_sections"
                  + " wasmInstanceExport=instance_export wasmEmbedderDataGet=embedder_data_get"
                  + " wasmEmbedderDataSet=embedder_data_set wasmRefNull=ref_null")
              .split(" ", -1));

  private WebAssemblyApi() {}

  /** For a native function, once. It gives the namespace, or null if GraalWasm is not installed. */
  public static @Nullable JsValue start(JsRealm owner) {
    JSRealm realm = owner.raw();
    TruffleLanguage.Env env = realm.getEnv();
    LanguageInfo language = env.getInternalLanguages().get("wasm");
    if (language == null) {
      return null;
    }
    env.initializeLanguage(language);
    link(realm, env.importSymbol("WebAssembly"));
    JSObject namespace = JSWebAssembly.create(realm);
    Internals.set(realm, "webAssemblyObject", namespace);
    addClass(realm, namespace, "Module", JSWebAssemblyModule.createConstructor(realm));
    addClass(realm, namespace, "Instance", JSWebAssemblyInstance.createConstructor(realm));
    addClass(realm, namespace, "Table", JSWebAssemblyTable.createConstructor(realm));
    addClass(realm, namespace, "Memory", JSWebAssemblyMemory.createConstructor(realm));
    addClass(realm, namespace, "Global", JSWebAssemblyGlobal.createConstructor(realm));
    for (JSErrorType type :
        List.of(JSErrorType.CompileError, JSErrorType.LinkError, JSErrorType.RuntimeError)) {
      define(namespace, type.name(), realm.getErrorConstructor(type));
    }
    return new JsValue(owner, namespace);
  }

  private static void link(JSRealm realm, Object wasm) {
    InteropLibrary interop = InteropLibrary.getUncached();
    try {
      for (String link : LINKS) {
        String[] names = link.split("=", 2);
        Internals.set(realm, names[0], interop.readMember(wasm, names[1]));
      }
      interop.execute(
          interop.readMember(wasm, "mem_set_grow_callback"),
          new JSWebAssemblyMemoryGrowCallback(realm));
      interop.execute(
          interop.readMember(wasm, "mem_set_notify_callback"),
          new JSWebAssemblyMemoryNotifyCallback(realm, realm.getContext()));
      interop.execute(
          interop.readMember(wasm, "mem_set_wait_callback"),
          new JSWebAssemblyMemoryWaitCallback(realm, realm.getContext()));
    } catch (InteropException changed) {
      throw new LinkageError("This version of GraalWasm is not supported", changed);
    }
  }

  private static void addClass(JSRealm realm, JSObject namespace, String name, JSConstructor type) {
    Internals.set(realm, "webAssembly" + name + "Constructor", type.getFunctionObject());
    Internals.set(realm, "webAssembly" + name + "Prototype", type.getPrototype());
    define(namespace, name, type.getFunctionObject());
  }

  private static void define(JSObject namespace, String name, Object value) {
    JSObjectUtil.putDataProperty(
        namespace, Strings.fromJavaString(name), value, JSAttributes.getDefaultNotEnumerable());
  }
}

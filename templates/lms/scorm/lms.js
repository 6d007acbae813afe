// The SCORM 1.2 conversation. With no LMS around the page, every call does nothing.
"use strict";

const lms = (() => {
  const LONGEST_SAVED = 4096;
  const started = Date.now();

  function apiAbove(frame) {
    for (let depth = 0; frame && depth < 10; depth++) {
      try {
        if (frame.API) return frame.API;
      } catch {
        // A frame from another site; the LMS may still be above it.
      }
      frame = frame.parent === frame ? null : frame.parent;
    }
    return null;
  }

  let api = apiAbove(window) || apiAbove(window.opener);
  if (api && String(api.LMSInitialize("")) !== "true") api = null;
  const get = (name) => (api ? String(api.LMSGetValue(name)) : "");
  const set = (name, value) => api && api.LMSSetValue(name, String(value));

  if (get("cmi.core.lesson_status") === "not attempted") set("cmi.core.lesson_status", "incomplete");
  set("cmi.core.exit", "suspend");

  addEventListener("pagehide", () => {
    if (!api) return;
    const clock = new Date(Math.min(Date.now() - started, 86399000)).toISOString().slice(11, 19);
    set("cmi.core.session_time", clock);
    api.LMSFinish("");
    api = null;
  });

  return {
    student: get("cmi.core.student_id"),

    saved() {
      try {
        return JSON.parse(get("cmi.suspend_data"));
      } catch {
        return null;
      }
    },

    save(state, isComplete) {
      if (!api) return;
      const whole = JSON.stringify(state);
      set("cmi.suspend_data", whole.length <= LONGEST_SAVED ? whole : JSON.stringify({ ...state, typed: {} }));
      if (state.best !== null) {
        set("cmi.core.score.min", 0);
        set("cmi.core.score.max", 100);
        set("cmi.core.score.raw", state.best);
      }
      if (isComplete) set("cmi.core.lesson_status", "completed");
      api.LMSCommit("");
    },
  };
})();

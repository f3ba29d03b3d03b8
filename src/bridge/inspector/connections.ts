import { delay, filter, fromEvent, of, switchMap, take, type Observable } from "rxjs";

/** What `createBrowserInspector`'s adapter has, and the others lack. */
interface BrowserAdapter {
  options?: { window?: Window; iframe?: HTMLIFrameElement | null };
  targetWindow?: Window | null;
}

/** Emits when a viewer has connected, if the adapter is of the kind whose viewers say so. */
export function connectionsOf(adapter: object): Observable<unknown> | undefined {
  const browser = adapter as BrowserAdapter;
  const { window, iframe } = browser.options ?? {};
  if (!window) return undefined;
  return fromEvent<MessageEvent<{ type?: unknown } | null>>(window, "message").pipe(
    filter(({ data }) => data?.type === "@statelyai.connected"),
    // A viewer may connect before its iframe has loaded, and until then the adapter posts nothing.
    switchMap(() =>
      iframe && !browser.targetWindow ? fromEvent(iframe, "load").pipe(take(1)) : of(null),
    ),
    // The adapter listens for the same events, and must hear them first.
    delay(0),
  );
}

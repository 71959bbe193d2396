// Installs the service worker, and offers a new version of the site once it has been fetched.

import { notify } from "./ui/notices.js";

export async function workOffline(): Promise<void> {
  const { serviceWorker } = navigator;
  // A page must not go on with one version's script and another's workers.
  let isControlled = serviceWorker.controller !== null;
  serviceWorker.oncontrollerchange = () => {
    if (isControlled) location.reload();
    isControlled = true;
  };
  serviceWorker.onmessage = () => notify("Close the playground's other tabs first, since they use the old version.");

  const registration = await serviceWorker.register("service-worker.js");
  const offerUpdate = () => {
    if (!registration.waiting || !registration.active) return;
    const action = { label: "Reload", run: () => registration.waiting?.postMessage("update") };
    notify("A new version of the playground is ready.", { kind: "lasting", action });
  };
  const awaitUpdate = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.onupdatefound = awaitUpdate;
  awaitUpdate();
  offerUpdate();
}

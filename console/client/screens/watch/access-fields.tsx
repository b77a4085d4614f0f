import { api, useAction } from "../../services/api.ts";
import { counted } from "../../services/format.ts";
import { watchPath } from "../../services/router.ts";
import type { AccessProps } from "../../settings/access-draft.ts";
import { linesOf } from "../../settings/access-draft.ts";
import { CookieFields, LoginFields } from "../../settings/sign-in-fields.tsx";
import { Button } from "../../ui/button.tsx";
import { Checkbox, Field } from "../../ui/field.tsx";
import { Notice } from "../../ui/states.tsx";
import { toast, toastError } from "../../ui/toast.tsx";
import { addressEditOf, type FormProps } from "./draft.ts";

export function AddressFields({ bind, watch, setup }: FormProps) {
  if (watch.kind === "shop") return null;
  const urls = bind("urls");
  const { addUrls = [], dropUrls = [] } = addressEditOf(setup.urls.join("\n"), urls.value);
  const isMove = setup.urls.length === 1 && addUrls.length === 1 && dropUrls.length === 1;
  return (
    <>
      <Field
        label="Addresses"
        required
        lines={Math.min(8, linesOf(urls.value).length + 1)}
        hint="One a line. Their pages must be built alike."
        {...urls}
      />
      {isMove ? (
        <Notice>Its rows move to the new address. Where that has others, they are reported as changes.</Notice>
      ) : (
        dropUrls.length > 0 && (
          <Notice tone="warn">
            {counted(dropUrls.length, "address", "addresses")} will no longer be watched. Past changes are kept, and one
            that is added again begins a new history.
          </Notice>
        )
      )}
    </>
  );
}

export function SignInFields({
  watch,
  setup,
  access,
  onChecking,
}: FormProps & { access: AccessProps; onChecking(): void }) {
  const retry = useAction(async () => {
    await api(watchPath(watch.name, "check"), { body: { signIn: true } }).then(
      () => toast("Signing in once more."),
      toastError,
    );
    onChecking();
  });
  return (
    <>
      {watch.problem?.remedy === "retry-login" && (
        <Notice
          tone="warn"
          action={
            <Button isBusy={retry.isBusy} onClick={() => retry.run()}>
              Try the login again
            </Button>
          }
        >
          So that the account is not locked, this password is not sent again until you change it or ask.
        </Notice>
      )}
      <LoginFields {...access} />
      {access.draft.cookies !== false && <CookieFields {...access} />}
      {(setup.hasCookies || watch.settings.login) && (
        <Checkbox
          label={setup.hasCookies ? "Forget the cookies that it was given" : "End its session"}
          value={access.draft.cookies === false}
          onChange={(isOn) => access.onChange({ cookies: isOn ? false : "" })}
        />
      )}
    </>
  );
}

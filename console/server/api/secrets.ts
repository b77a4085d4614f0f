import { Hono } from "hono";
import { z } from "zod";
import type { World } from "../../../shared/app/basics.ts";
import { keepSecret, type SecretSource } from "../../../shared/app/secrets.ts";
import { bodyOf } from "../http/input.ts";

export interface SecretsPlace {
  /** Null if none can be kept. */
  source: SecretSource | null;
}

const Secret = z.strictObject({ purpose: z.string().max(500), value: z.string().max(4000) });

/** A secret can be written, and no route gives one back. */
export const secretRoutes = (world: World): Hono =>
  new Hono()
    .get("/secrets", (context) => context.json<SecretsPlace>({ source: world.secrets?.keeper?.source ?? null }))
    .post("/secrets", async (context) => {
      const { purpose, value } = await bodyOf(context, Secret);
      return context.json({ reference: await keepSecret(world, purpose, value) }, 201);
    });

import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/surfaces.css";
import "./styles/shell.css";
import "./styles/overlays.css";
import "./styles/figures.css";
import "./styles/tables.css";
import "./styles/lists.css";
import "./styles/forms.css";
import "./styles/chart.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { followLinks } from "./services/router.ts";
import { takeToken } from "./services/token.ts";

takeToken();
addEventListener("click", followLinks);
render(<App />, document.body);

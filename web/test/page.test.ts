import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { close, DIST, shell, visit } from "./browser";

const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
const PUZZLE = "AABB-ACCB-CCDB-CDDD";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const cell = (page: Page, name: string) =>
  page.getByRole("gridcell", { name: new RegExp(`^${name}(,|$)`) });
const sees = (page: Page, selector: string, hasText: string | RegExp) =>
  page.locator(selector, { hasText }).waitFor();
const hash = (page: Page) => page.evaluate(() => location.hash);
const digits = (text: string) => text.replace(/\D/g, "");
const count = async (page: Page) => digits(await page.locator("#count").innerText());
const commands = (page: Page) => page.locator("#commands code").allInnerTexts();
const labels = (page: Page, squares: string) =>
  page.locator(squares).evaluateAll((all) => all.map((it) => it.ariaLabel ?? ""));
const named = async (page: Page, squares: string) =>
  (await labels(page, squares)).map((label) => label.split(",")[0]).join(" ");

/** As a user who edits the address would. The page has drawn it by the time of `hashchange`. */
const goTo = (page: Page, hash: string) =>
  page.evaluate(async (hash) => {
    const changed = new Promise((resolve) => (onhashchange = resolve));
    location.hash = hash;
    await changed;
  }, hash);

async function type(page: Page, field: string, text: string) {
  await page.getByRole("textbox", { name: field }).fill(text);
  await page.keyboard.press("Enter");
}

async function paste(page: Page, text: string, content = "solutions") {
  await page.locator("textarea").fill(text);
  await page.getByLabel("The text is").selectOption(content);
  await button(page, "Read it").click();
}

async function drag(page: Page, ...names: string[]) {
  for (const [nth, name] of names.entries()) {
    await cell(page, name).hover();
    if (nth === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

after(close);

void describe("the page", () => {
  const test = (name: string, ...rest: Parameters<typeof visit>) =>
    void it(name, () => visit(...rest));

  test("counts as the command line that it shows does", "", async (page) => {
    assert.equal(await count(page), "92");
    const methods = new Set<string>();
    for (const address of [
      "size=1",
      "size=8&k=0",
      "size=8&k=9",
      "size=8&place=a1,h8",
      "size=10&place=b4&block=c7,d1,j10",
      "size=15",
      "size=14&k=10",
      "size=15&place=c4&block=h8,a2",
      "size=13&k=11&piece=semi-queen",
      "size=13&surface=torus",
      "size=6x9&k=4&surface=cylinder&piece=empress",
      "size=11&piece=queen+leaper:2,1",
      "size=100&k=7",
      "size=30&k=3&block=r1c30,r17c2",
      "size=6x100",
      "size=9&k=5&piece=rook",
      `size=4&regions=${PUZZLE}&place=b4`,
      "size=2&k=1&regions=A1B-BZ9&piece=rook",
    ]) {
      await goTo(page, address);
      const [shown, [command = ""]] = [await count(page), await commands(page)];
      assert.equal(await page.getByRole("alert").innerText(), "");
      assert.equal(shown, shell(command), command);
      methods.add((await page.locator(".how").innerText()).split(" ")[3] ?? "");
    }
    for (const method of ["search", "split", "formula"]) assert.ok(methods.has(method), method);
  });

  test("spreads a count over all cores, with the SIMD kernel", "#size=18", async (page) => {
    assert.equal(await count(page), "666090624"); // OEIS A000170
    await sees(page, ".how", "on 3 cores");
    assert.match((await page.locator(".how").getAttribute("title")) ?? "", /simd128/);
  });

  test("has the command line's table and heat map", "#size=9&k=7&block=c3", async (page) => {
    await page.getByLabel("Heat map", { exact: true }).check();
    await page.getByRole("switch", { name: "Every number" }).check();
    await page.locator(".heated").waitFor();
    await page.locator(".chart").waitFor();
    const [, heatmap = "", table = ""] = await commands(page);
    const heats = (await labels(page, "[role=gridcell]")).map(
      (label) => digits(label.slice(2)) || "0",
    );
    const records = shell(`${heatmap} --format csv`).split("\n").slice(1);
    assert.deepEqual(
      heats,
      records.map((record) => record.split(",").at(-1)),
    );
    const rows = await page.locator("tbody tr").allInnerTexts();
    assert.equal(rows.join("\n").replaceAll("\t", " ").replaceAll(",", ""), shell(table));
    assert.equal(await page.locator(".chart rect").count(), 10);
  });

  test("takes the mouse, and keeps its state in the address", "#size=4", async (page) => {
    await cell(page, "a1").click();
    assert.equal(await named(page, ".attacked"), "a4 d4 a3 c3 a2 b2 b1 c1 d1");
    await cell(page, "c3").click();
    assert.equal(await named(page, ".clashing"), "c3 a1");
    await button(page, "Undo").click();
    await button(page, "Block").click();
    await drag(page, "b4", "c4", "b4");
    assert.equal(await hash(page), "#size=4&place=a1&block=b4,c4");
    await type(page, "Size", "5x6");
    await type(page, "Queens", "3");
    await page.getByLabel("Piece").selectOption("amazon");
    await page.getByLabel("Surface").selectOption("cylinder");
    const address = "#size=5x6&k=3&piece=amazon&surface=cylinder&place=a1&block=b4,c4";
    assert.equal(await hash(page), address);
    await button(page, "Clear").click();
    assert.equal(await named(page, ".placed, .blocked"), "");
    await page.goBack();
    await cell(page, "b4, blocked").waitFor();
    await page.reload();
    await cell(page, "a1, amazon").waitFor();
    assert.equal(await hash(page), address);
  });

  test("takes the keyboard", "#size=4", async (page) => {
    await count(page);
    for (const key of "Tab ArrowRight Enter ArrowDown End q ArrowRight Home x x x q u".split(" ")) {
      await page.keyboard.press(key);
    }
    assert.equal(await hash(page), "#size=4&place=b4,d3&block=a3");
  });

  test(
    "takes a finger",
    "",
    async (page) => {
      await cell(page, "d8").tap();
      assert.equal(await count(page), "18");
      await button(page, "Block").tap();
      const touch = await page.context().newCDPSession(page);
      for (const [type, name] of [
        ["touchStart", "a1"],
        ["touchMove", "a2"],
        ["touchMove", "a3"],
      ] as const) {
        const { x = 0, y = 0 } = (await cell(page, name).boundingBox()) ?? {};
        await touch.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: [{ x: x + 9, y: y + 9 }],
        });
        if (type === "touchMove") await cell(page, `${name}, blocked`).waitFor();
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.waitForURL(/block=a3,a2,a1$/);
    },
    PHONE,
  );

  test("steps through solutions, draws one, and hints its way to one", "#size=6", async (page) => {
    await count(page);
    const listed = shell("queencount list 6").split("\n");
    const columns = async () =>
      (await labels(page, ".shown")).map((label) => label.charCodeAt(0) - 96).join(" ");
    for (const [nth, line] of listed.entries()) {
      await button(page, "Next").click();
      await sees(page, "#solution", `Solution ${nth + 1}:`);
      assert.equal(await columns(), line);
    }
    assert.ok(await button(page, "Next").isDisabled());
    await button(page, "Random").click();
    await sees(page, "#solution", "A random solution");
    const drawn = await columns();
    assert.ok(listed.includes(drawn));
    await page.reload();
    await sees(page, "#solution", "A random solution");
    assert.equal(await columns(), drawn);
    for (let queens = 0; queens < 6; queens++) {
      await button(page, "Hint").click();
      await button(page, "Place it").click();
    }
    await sees(page, ".caption", "Solved");
    await goTo(page, "size=6&place=a1");
    await button(page, "Solve").click();
    await sees(page, "#solution", "There is no solution");
  });

  test("says whether painted or pasted regions have one solution", "#size=4", async (page) => {
    await button(page, "Paint").click();
    await drag(page, "c4", "d4", "d3", "d2");
    await sees(page, "#puzzle", "no solution");
    await button(page, "C").click();
    await drag(page, "c3", "b3", "b2", "a2", "a1");
    await button(page, "D").click();
    await drag(page, "c2", "c1", "d1", "b1");
    assert.equal(await hash(page), `#size=4&regions=${PUZZLE}`);
    await cell(page, "a4").press("q");
    assert.equal(await count(page), "0");
    await sees(page, "#puzzle", "exactly one solution");
    await paste(page, "1 1 1 1\r\n2 2 2 2\r\n3 3 3 3\r\n4 4 4 4\r\n", "regions");
    await sees(page, "#puzzle", "more than one solution");
  });

  test("checks pasted text, which stays text", "", async (page) => {
    await paste(page, shell("queencount list 6 --format json"));
    await sees(page, "#verdict", "All 4 are valid");
    await paste(page, "[1, 3, 0, 2]\n[2, 0, 1, 3]\n");
    await sees(page, "#verdict", "In number 2, a3 and b2 attack each other");
    assert.equal(await named(page, ".clashing"), "a3 b2");
    await paste(page, "....\n...#\n....\n....\n", "board");
    await cell(page, "d3, blocked").waitFor();
    await paste(page, ".Q..\n...Q\nQ...\n..Q.\n", "placements");
    await sees(page, "#verdict", "on the blocked square d3");
    const address = await hash(page);
    await paste(page, "Q . .\n. <img/src=x> .\n. . .\n");
    await sees(page, ".failed", /line \d/i);
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal(await hash(page), address);
  });

  test("names the cause of bad input, and keeps the board", "#size=banana", async (page) => {
    await sees(page, ".alert", "banana");
    await goTo(page, "size=5&place=b2");
    for (const [address, cause] of Object.entries({
      "size=101": "from 1 to 100",
      "size=5&k=-1": "the number of queens",
      "size=5&place=f1": "“f1” is not a square",
      "place=a1&block=a1": "cannot both",
      "piece=knight": "lacks a rook's moves",
      "piece=<img/src=x>": "<img/src=x>",
      "surface=sphere": "no surface is called",
      "size=2&regions=AB": "2 rows of 2",
      "show=nth:0": "after nth:",
      "colour=red": "no key is called “colour”",
      "k=1&k=2": "given twice",
    })) {
      await goTo(page, address);
      await sees(page, ".alert", cause);
    }
    await type(page, "Size", "5y5");
    await sees(page, ".alert", "5y5");
    assert.deepEqual(await commands(page), ["queencount 5 5 --place b2"]);
  });

  test("saves the board as SVG", "#size=5&place=b2,c4", async (page) => {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Save as SVG").click(),
    ]);
    const svg = readFileSync(await file.path(), "utf8");
    assert.deepEqual(svg.match(/(?<="#queen" )x="\d" y="\d"/g), ['x="2" y="1"', 'x="1" y="3"']);
  });

  test("asks before a long count, stops it, and drops a stale one", "#size=24", async (page) => {
    await sees(page, ".asking", /would take about \d+ \w+/);
    await goTo(page, "size=22&piece=amazon&k=12");
    await button(page, "Start the count").click();
    await page.getByRole("progressbar").waitFor();
    await button(page, "Stop the count").click();
    await sees(page, ".stopped", "The count was stopped");
    await button(page, "Start the count").click();
    await page.getByRole("progressbar").waitFor();
    await goTo(page, "size=6");
    assert.equal(await count(page), "4");
    // Only the idle worker of this count may be left.
    while (page.workers().length > 1) await new Promise((resolve) => setTimeout(resolve, 100));
    assert.equal(await count(page), "4");
  });

  test("offers an estimate, marked as one, of what is out of reach", "#size=32", async (page) => {
    await button(page, "Estimate instead").click();
    await sees(page, "#estimate", /^≈ .* an estimate, with a standard error of/);
    assert.equal(await page.locator("#count").count(), 0);
    assert.deepEqual(await commands(page), ["queencount estimate 32 32"]);
  });

  for (const [colorScheme, device] of [
    ["light", PHONE],
    ["dark", {}],
  ] as const) {
    const address = "#size=10&place=c9&block=a1&view=heat,table&show=hint";
    const audit = async (page: Page) => {
      for (const part of [".heated", ".chart", ".shown"]) await page.locator(part).waitFor();
      await button(page, "Paint").click();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html])),
        [],
      );
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, page.viewportSize()?.width);
    };
    test(`passes axe's audit in ${colorScheme}`, address, audit, { colorScheme, ...device });
  }

  void it("is under 1.5 MB, compressed", () => {
    const sizes = readdirSync(DIST).map((file) => gzipSync(readFileSync(join(DIST, file))).length);
    const bytes = sizes.reduce((a, b) => a + b);
    assert.ok(bytes < 1_500_000, `${bytes} bytes`);
  });
});

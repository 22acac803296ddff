// Runs the type check, which also fails where a field of the contract is read from a value of type `any`:
// there a renamed field would go unnoticed. Annotate the parameter that the value came in by.
import ts from "typescript";

const { config } = ts.readConfigFile(`${import.meta.dirname}/tsconfig.json`, ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, import.meta.dirname);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();

function nodesOf(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void nodesOf(child, found));
  return found;
}

const filesIn = (part) => program.getSourceFiles().filter(({ fileName }) => fileName.includes(part));
const declared = nodesOf(filesIn("/contract.d.ts")[0]).filter(ts.isPropertySignature);
// The browser and the page's own objects have fields of these names too.
const COMMON = /^(id|key|label|left|name|target|text|title|top|type|value|x|y)$/;
const fields = new Set(declared.map(({ name }) => name.text).filter((name) => !COMMON.test(name)));

function isUnchecked(node) {
  const owner = ts.isBindingElement(node)
    ? node.parent
    : ts.isPropertyAccessExpression(node) && node.expression;
  if (!owner || ts.isArrayBindingPattern(owner) || !fields.has((node.propertyName ?? node.name).text))
    return false;
  return Boolean(checker.getTypeAtLocation(owner).flags & ts.TypeFlags.Any);
}

const unchecked = filesIn("/static/js/").flatMap((file) =>
  nodesOf(file)
    .filter(isUnchecked)
    .map((node) => ({ file, start: node.getStart(), messageText: `${node.getText()} is not checked.` })),
);
const faults = [...ts.getPreEmitDiagnostics(program), ...unchecked];
for (const { file, start, messageText } of faults) {
  const place = file ? `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line + 1}: ` : "";
  console.error(place + ts.flattenDiagnosticMessageText(messageText, "\n"));
}
process.exitCode = faults.length ? 1 : 0;

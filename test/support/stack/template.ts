// biome-ignore lint/suspicious/noExplicitAny: a template is untyped JSON.
export type Json = any;

/** Those of the stand-ins. */
const REGION = "us-east-1";
export const ACCOUNT = "000000000000";

export const arnOf = (service: string, resource: string): string =>
  service === "s3" ? `arn:aws:s3:::${resource}` : `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;

const PSEUDO_PARAMETERS = { "AWS::Partition": "aws", "AWS::Region": REGION, "AWS::AccountId": ACCOUNT };

/** What `Ref` and `Fn::GetAtt` give. A resource is named after its logical id. */
function attributesOf(type: string, id: string, queueOrigin: string): Record<string, string> {
  const [bucket, service = ""] = [id.toLowerCase(), type.split("::")[1]?.toLowerCase()];
  const known: Record<string, Record<string, string>> = {
    "AWS::DynamoDB::Table": { Ref: id, Arn: arnOf("dynamodb", `table/${id}`) },
    "AWS::S3::Bucket": { Ref: bucket, Arn: arnOf("s3", bucket) },
    "AWS::SQS::Queue": { Ref: `${queueOrigin}/${ACCOUNT}/${id}`, Arn: arnOf("sqs", id), QueueName: id },
    "AWS::SNS::Topic": { Ref: arnOf("sns", id) },
    "AWS::Lambda::Function": { Ref: id, Arn: arnOf("lambda", `function:${id}`) },
  };
  return known[type] ?? { Ref: id, Arn: arnOf(service, id) };
}

/** A template as CloudFormation would read it with these parameters. */
export class Template {
  constructor(
    readonly json: Json,
    private readonly parameters: Record<string, string> = {},
    private readonly queueOrigin = "https://sqs.test",
  ) {}

  /** The resources of a type, such as `SQS::Queue`, whose logical id starts with `prefix`, with their properties. */
  all(type: string, prefix = ""): Json[] {
    return Object.entries<Json>(this.json.Resources)
      .filter(([id, { Type }]) => Type === `AWS::${type}` && id.startsWith(prefix) && this.#exists(id))
      .map(([id, { Properties = {}, ...resource }]) => {
        const properties = this.resolve(Properties);
        return { id, ...this.#attributes(id), ...resource, ...properties, properties };
      });
  }

  one(type: string, prefix = ""): Json {
    const found = this.all(type, prefix);
    if (found.length !== 1) throw new Error(`The template has ${found.length} of ${type} ${prefix}.`);
    return found[0];
  }

  /** The statements of all of a role's policies. */
  statementsOf(roleArn: string): Json[] {
    const role = this.all("IAM::Role").find(({ Arn }) => Arn === roleArn);
    const policies = this.all("IAM::Policy").filter(({ Roles }) => Roles.includes(role.Ref));
    return policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
  }

  /** The statements of the policy that a bucket, queue or topic has of its own, by its ARN or that of a file in it. */
  statementsOn(arn: string): Json[] | undefined {
    const policies = ["S3::BucketPolicy", "SQS::QueuePolicy", "SNS::TopicPolicy"].flatMap((type) => this.all(type));
    return policies
      .map(({ PolicyDocument }): Json[] => PolicyDocument.Statement)
      .find((statements) => statements.flatMap(({ Resource }) => Resource).includes(arn.split("/")[0]));
  }

  resolve(value: Json): Json {
    if (Array.isArray(value)) return value.map((item) => this.resolve(item));
    if (typeof value !== "object" || value === null) return value;
    const [key = ""] = Object.keys(value);
    if (key === "Ref" || key.startsWith("Fn::")) return this.#call(key, value[key]);
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, this.resolve(item)]));
  }

  #call(name: string, args: Json): Json {
    if (name === "Fn::If") return this.resolve(args[this.#holds(args[0]) ? 1 : 2]);
    if (name === "Ref") return this.#ref(args);
    if (name === "Fn::Sub") return args.replace(/\$\{(.*?)\}/g, (_: string, id: string) => this.#ref(id));
    const [first, second] = this.resolve(args);
    if (name === "Fn::GetAtt") return this.#attributes(first)[second];
    if (name === "Fn::Join") return second.join(first);
    if (name === "Fn::Equals") return first === second;
    if (name === "Fn::Not") return !first;
    throw new Error(`${name} is not known here.`);
  }

  #ref(id: string): string {
    const parameter = this.json.Parameters?.[id];
    if (parameter) return this.parameters[id] ?? parameter.Default;
    return (PSEUDO_PARAMETERS as Json)[id] ?? this.#attributes(id).Ref;
  }

  #attributes(id: string): Record<string, string> {
    if (!this.#exists(id)) throw new Error(`${id} is referred to, and its condition leaves it out.`);
    const { Type, Properties } = this.json.Resources[id];
    return Type === "AWS::SSM::Parameter" ? { Ref: Properties.Name } : attributesOf(Type, id, this.queueOrigin);
  }

  #exists(id: string): boolean {
    const { Condition } = this.json.Resources[id];
    return !Condition || this.#holds(Condition);
  }

  #holds(condition: string): boolean {
    return this.resolve(this.json.Conditions[condition]);
  }
}

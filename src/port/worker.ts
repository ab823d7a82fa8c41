import { parentPort, workerData } from "node:worker_threads";
import { type WorkerData, Workforce } from "./workforce.js";

const data = workerData as WorkerData;
parentPort?.postMessage(await new Workforce(data.job).takeTasks(data));

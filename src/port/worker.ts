import { parentPort, workerData } from "node:worker_threads";
import { type WorkerData, type WorkerResult, Workforce } from "./workforce.js";

const data = workerData as WorkerData;
const workforce = new Workforce(data.job);
const result: WorkerResult = { outcomes: await workforce.takeTasks(data), journal: workforce.project.journal };
parentPort?.postMessage(result);

<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Traveller" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="_$local_task_param_$_0" Type="System.Int32" DefaultValue="0" DisplayName="km" Desc="How far it is." Display="false" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Task" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1" Prototype="Self.Traveller::GoByCoach(0)">
        <Comment Background="Violet" Text="A task within the plan" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Method" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
            <Connector Identifier="Tasks">
              <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="3" Method="Self.Traveller::HailCoach()" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="4" Method="Self.Traveller::Ride(int Self.Traveller::_$local_task_param_$_0)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="PluginBehaviac.Nodes.Action" Enable="true" HasOwnPrefabData="false" Id="5" Method="Self.Traveller::Pay(20)" PrefabName="" PrefabNodeId="-1" ResultFunctor="&quot;&quot;" ResultOption="BT_INVALID">
                    <Comment Background="Orange" Text="No fare? Then no coach is hailed" />
                    <Attachment Class="PluginBehaviac.Events.Precondition" BinaryOperator="And" Enable="true" Id="6" Operator="GreaterEqual" Opl="int Self.Traveller::cash" Opr1="&quot;&quot;" Opr2="const int 20" Phase="Enter" PrefabAttachmentId="-1" />
                    <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="7" Operator="Sub" Opl="int Self.Traveller::cash" Opr1="int Self.Traveller::cash" Opr2="const int 20" Phase="Success" PrefabAttachmentId="-1" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>